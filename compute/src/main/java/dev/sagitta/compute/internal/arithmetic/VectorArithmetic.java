package dev.sagitta.compute.internal.arithmetic;

import static java.util.Objects.requireNonNull;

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

/// Computes every row, null or not, and only notes whether any may have overflowed. If so, the twin finds out.
final class VectorArithmetic implements BinaryLoop {
    @SuppressWarnings("unchecked")
    private static final Spec<Arithmetic> SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);

    private static final Arithmetic OPERATION = SPEC.operation();
    private static final Lane LANE = SPEC.lane();
    private static final boolean FLOAT = LANE.isFloat();
    private static final boolean UNSIGNED = LANE.isUnsigned();
    private static final VectorSpecies<Object> SPECIES = Species.of(LANE);
    private static final VectorOperators.Binary OPERATOR = requireNonNull(Map.of(
                    Arithmetic.ADD,
                    VectorOperators.ADD,
                    Arithmetic.SUBTRACT,
                    VectorOperators.SUB,
                    Arithmetic.MULTIPLY,
                    VectorOperators.MUL,
                    Arithmetic.DIVIDE,
                    VectorOperators.DIV)
            .get(OPERATION));
    private static final boolean SUMS = !FLOAT && OPERATION != Arithmetic.MULTIPLY;
    private static final boolean PRODUCTS = !FLOAT && OPERATION == Arithmetic.MULTIPLY;
    private static final int WIDTH = LANE.width();
    private static final int STEP = SPECIES.vectorByteSize();
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final BinaryLoop TWIN = Arithmetic.scalarTwin(SPEC);

    @Override
    public long run(Buffer left, Buffer right, Buffer out, Bitmap valid, long from, long to) {
        long end = from + SPECIES.loopBound(to - from);
        boolean safe = end > from && compute(left, right, out, from * WIDTH, end * WIDTH);
        return TWIN.run(left, right, out, valid, safe ? end : from, to);
    }

    /// Returns whether surely nothing overflowed.
    private static boolean compute(Buffer left, Buffer right, Buffer out, long from, long to) {
        Vector<Object> leftValue = SPEC.leftConstant()
                ? SPECIES.vectorType().cast(Species.broadcast(SPEC.lane(), left))
                : SPECIES.broadcast(0);
        Vector<Object> rightValue = SPEC.rightConstant()
                ? SPECIES.vectorType().cast(Species.broadcast(SPEC.lane(), right))
                : SPECIES.broadcast(0);
        Vector<Object> leftBits = SPECIES.broadcast(0);
        Vector<Object> rightBits = SPECIES.broadcast(0);
        for (long at = from; at < to; at += STEP) {
            Vector<Object> a =
                    SPEC.leftConstant() ? leftValue : SPECIES.fromMemorySegment(Buffer.ALL, left.at(at, STEP), ORDER);
            Vector<Object> b = SPEC.rightConstant()
                    ? rightValue
                    : SPECIES.fromMemorySegment(Buffer.ALL, right.at(at, STEP), ORDER);
            Vector<Object> result = a.lanewise(OPERATOR, b);
            result.intoMemorySegment(Buffer.ALL, out.at(at, STEP), ORDER);
            if (SUMS) {
                leftBits = overflowInSign(a, b, result).lanewise(VectorOperators.OR, leftBits);
            } else if (PRODUCTS) {
                leftBits = magnitude(a).lanewise(VectorOperators.OR, leftBits);
                rightBits = magnitude(b).lanewise(VectorOperators.OR, rightBits);
            }
        }
        if (FLOAT) {
            return true;
        }
        long leftSeen = leftBits.reduceLanesToLong(VectorOperators.OR);
        long rightSeen = rightBits.reduceLanesToLong(VectorOperators.OR);
        // A product has no more bits than its factors together.
        return SUMS ? leftSeen >= 0 : bitLength(leftSeen) + bitLength(rightSeen) < LANE.bits();
    }

    private static Vector<Object> overflowInSign(Vector<Object> a, Vector<Object> b, Vector<Object> result) {
        Vector<Object> sum = OPERATION == Arithmetic.ADD ? result : a;
        Vector<Object> term = OPERATION == Arithmetic.ADD ? a : result;
        return UNSIGNED
                ? term.lanewise(VectorOperators.OR, b)
                        .lanewise(VectorOperators.AND_NOT, sum)
                        .lanewise(VectorOperators.OR, term.lanewise(VectorOperators.AND, b))
                : term.lanewise(VectorOperators.XOR, sum)
                        .lanewise(VectorOperators.AND, b.lanewise(VectorOperators.XOR, sum));
    }

    /// By hand for 64-bit lanes, of which AVX2 has no absolute value.
    private static Vector<Object> magnitude(Vector<Object> values) {
        if (UNSIGNED || WIDTH < Long.BYTES) {
            return UNSIGNED ? values : values.abs();
        }
        Vector<Object> sign = values.lanewise(VectorOperators.ASHR, Long.SIZE - 1);
        return values.lanewise(VectorOperators.XOR, sign).sub(sign);
    }

    private static int bitLength(long bits) {
        return Long.SIZE - Long.numberOfLeadingZeros(bits);
    }
}
