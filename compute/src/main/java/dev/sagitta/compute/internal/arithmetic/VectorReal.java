package dev.sagitta.compute.internal.arithmetic;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.loop.Species;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;
import java.nio.ByteOrder;
import java.util.Map;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/// The JDK has vector forms of most functions. The others follow [Formulas].
final class VectorReal implements BinaryLoop {
    @SuppressWarnings("unchecked")
    private static final Spec<RealFunction> SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);

    private static final RealFunction FUNCTION = SPEC.operation();
    private static final boolean BINARY = FUNCTION.compareTo(RealFunction.LOGB) >= 0;
    private static final VectorOperators.Unary OPERATOR = Map.ofEntries(
                    Map.entry(RealFunction.SQRT, VectorOperators.SQRT),
                    Map.entry(RealFunction.EXP, VectorOperators.EXP),
                    Map.entry(RealFunction.EXPM1, VectorOperators.EXPM1),
                    Map.entry(RealFunction.LOG10, VectorOperators.LOG10),
                    Map.entry(RealFunction.LOG1P, VectorOperators.LOG1P),
                    Map.entry(RealFunction.SIN, VectorOperators.SIN),
                    Map.entry(RealFunction.COS, VectorOperators.COS),
                    Map.entry(RealFunction.TAN, VectorOperators.TAN),
                    Map.entry(RealFunction.ASIN, VectorOperators.ASIN),
                    Map.entry(RealFunction.ACOS, VectorOperators.ACOS),
                    Map.entry(RealFunction.ATAN, VectorOperators.ATAN),
                    Map.entry(RealFunction.SINH, VectorOperators.SINH),
                    Map.entry(RealFunction.COSH, VectorOperators.COSH),
                    Map.entry(RealFunction.TANH, VectorOperators.TANH))
            .getOrDefault(FUNCTION, VectorOperators.LOG);
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    private static final int STEP = SPECIES.vectorByteSize();
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final BinaryLoop TWIN = RealFunction.scalarTwin(SPEC);

    @Override
    public long run(Buffer left, Buffer right, Buffer out, Bitmap valid, long from, long to) {
        DoubleVector leftValue = DoubleVector.broadcast(SPECIES, Double.longBitsToDouble(left.getLong(0)));
        DoubleVector rightValue = DoubleVector.broadcast(SPECIES, Double.longBitsToDouble(right.getLong(0)));
        long end = from + SPECIES.loopBound(to - from);
        for (long at = from * Double.BYTES; at < end * Double.BYTES; at += STEP) {
            DoubleVector x = SPEC.leftConstant()
                    ? leftValue
                    : DoubleVector.fromMemorySegment(SPECIES, Buffer.ALL, left.at(at, STEP), ORDER);
            DoubleVector y = !BINARY || SPEC.rightConstant()
                    ? rightValue
                    : DoubleVector.fromMemorySegment(SPECIES, Buffer.ALL, right.at(at, STEP), ORDER);
            (BINARY ? ofTwo(x, y) : ofOne(x)).intoMemorySegment(Buffer.ALL, out.at(at, STEP), ORDER);
        }
        return TWIN.run(left, right, out, valid, end, to);
    }

    private static DoubleVector ofTwo(DoubleVector x, DoubleVector y) {
        if (FUNCTION == RealFunction.LOGB) {
            return x.lanewise(VectorOperators.LOG).div(y.lanewise(VectorOperators.LOG));
        }
        if (FUNCTION == RealFunction.POWER) {
            VectorMask<Double> one = x.eq(1).or(x.eq(-1).and(y.abs().eq(Double.POSITIVE_INFINITY)));
            return x.lanewise(VectorOperators.POW, y).blend(1, one);
        }
        return x.lanewise(FUNCTION == RealFunction.ATAN2 ? VectorOperators.ATAN2 : VectorOperators.HYPOT, y);
    }

    private static DoubleVector ofOne(DoubleVector x) {
        if (FUNCTION == RealFunction.LOG2) {
            DoubleVector near = x.lanewise(VectorOperators.LOG).div(RealFunction.LN_2);
            DoubleVector exponent =
                    x.reinterpretAsLongs().and(~RealFunction.FRACTION).reinterpretAsDoubles();
            return near.blend(near.add(Species.INTEGER_BIAS).sub(Species.INTEGER_BIAS), x.eq(exponent));
        }
        if (FUNCTION == RealFunction.ASINH) {
            DoubleVector square = x.mul(x);
            return withSignOf(
                    x, area(x.abs(), x.abs().add(square.div(square.add(1).sqrt().add(1)))));
        }
        if (FUNCTION == RealFunction.ACOSH) {
            return area(x, x.sub(1).add(x.sub(1).sqrt().mul(x.add(1).sqrt())));
        }
        if (FUNCTION == RealFunction.ATANH) {
            DoubleVector size = x.abs();
            return withSignOf(
                    x,
                    size.mul(2)
                            .div(size.neg().add(1))
                            .lanewise(VectorOperators.LOG1P)
                            .mul(0.5));
        }
        return x.lanewise(OPERATOR);
    }

    private static DoubleVector area(DoubleVector x, DoubleVector terms) {
        VectorMask<Double> huge = x.compare(VectorOperators.GT, RealFunction.HUGE);
        DoubleVector logarithm = terms.blend(x, huge).lanewise(VectorOperators.LOG1P);
        return logarithm.blend(logarithm.add(RealFunction.LN_2), huge);
    }

    private static DoubleVector withSignOf(DoubleVector x, DoubleVector size) {
        return x.reinterpretAsLongs()
                .and(Long.MIN_VALUE)
                .or(size.reinterpretAsLongs())
                .reinterpretAsDoubles();
    }
}
