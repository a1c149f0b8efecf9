package dev.sagitta.compute.internal.arithmetic;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.loop.Species;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;
import java.nio.ByteOrder;
import java.util.Map;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

final class VectorLanewise implements BinaryLoop {
    @SuppressWarnings("unchecked")
    private static final Spec<Lanewise> SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);

    private static final Lanewise OPERATION = SPEC.operation();
    private static final Lane LANE = SPEC.lane();
    private static final boolean FLOAT = LANE.isFloat();
    private static final boolean UNSIGNED = LANE.isUnsigned();
    private static final boolean UNARY = OPERATION.compareTo(Lanewise.NOT) >= 0;
    private static final boolean SHIFTS = OPERATION == Lanewise.SHIFT_LEFT || OPERATION == Lanewise.SHIFT_RIGHT;
    private static final VectorOperators.Binary OPERATOR = Map.of(
                    Lanewise.ADD, VectorOperators.ADD,
                    Lanewise.SUBTRACT, VectorOperators.SUB,
                    Lanewise.MULTIPLY, VectorOperators.MUL,
                    Lanewise.AND, VectorOperators.AND,
                    Lanewise.OR, VectorOperators.OR,
                    Lanewise.SHIFT_LEFT, VectorOperators.LSHL,
                    Lanewise.SHIFT_RIGHT, UNSIGNED ? VectorOperators.LSHR : VectorOperators.ASHR)
            .getOrDefault(OPERATION, VectorOperators.XOR);
    private static final VectorSpecies<Object> SPECIES = Species.of(LANE);
    private static final int WIDTH = LANE.width();
    private static final int BITS = LANE.bits();
    private static final int STEP = SPECIES.vectorByteSize();
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final BinaryLoop TWIN = Lanewise.scalarTwin(SPEC);

    @Override
    public long run(Buffer left, Buffer right, Buffer out, Bitmap valid, long from, long to) {
        Vector<Object> leftValue = SPECIES.vectorType().cast(Species.broadcast(LANE, left));
        Vector<Object> rightValue = SPECIES.vectorType().cast(Species.broadcast(LANE, right));
        long end = from + SPECIES.loopBound(to - from);
        for (long at = from * WIDTH; at < end * WIDTH; at += STEP) {
            Vector<Object> a =
                    SPEC.leftConstant() ? leftValue : SPECIES.fromMemorySegment(Buffer.ALL, left.at(at, STEP), ORDER);
            Vector<Object> b = UNARY || SPEC.rightConstant()
                    ? rightValue
                    : SPECIES.fromMemorySegment(Buffer.ALL, right.at(at, STEP), ORDER);
            (UNARY ? ofOne(a) : ofTwo(a, b)).intoMemorySegment(Buffer.ALL, out.at(at, STEP), ORDER);
        }
        return TWIN.run(left, right, out, valid, end, to);
    }

    private static Vector<Object> ofTwo(Vector<Object> a, Vector<Object> b) {
        Vector<Object> result = a.lanewise(OPERATOR, b);
        return SHIFTS ? result.blend(a, b.compare(VectorOperators.UGE, SPECIES.broadcast(BITS))) : result;
    }

    private static Vector<Object> ofOne(Vector<Object> a) {
        Vector<Object> zero = SPECIES.broadcast(0);
        if (OPERATION == Lanewise.SQRT) {
            return a.lanewise(VectorOperators.SQRT);
        }
        if (OPERATION == Lanewise.NOT) {
            return a.lanewise(VectorOperators.XOR, SPECIES.broadcast(-1));
        }
        if (OPERATION == Lanewise.NEGATE) {
            return FLOAT ? a.neg() : zero.sub(a);
        }
        if (OPERATION == Lanewise.ABS) {
            // AVX2 has no absolute value of 64-bit integers.
            return FLOAT ? a.abs() : UNSIGNED ? a : a.blend(zero.sub(a), a.lt(zero));
        }
        if (UNSIGNED) {
            return SPECIES.broadcast(1).blend(zero, a.eq(zero));
        }
        return a.add(zero).blend(SPECIES.broadcast(1), zero.lt(a)).blend(SPECIES.broadcast(-1), a.lt(zero));
    }
}
