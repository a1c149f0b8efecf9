package dev.sagitta.compute.internal.cast;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.loop.Species;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;
import java.nio.ByteOrder;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/// Narrows integers, rounds doubles to singles, and turns doubles into integers.
final class VectorNarrow implements NumberLoop {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final int FROM_WIDTH = SPEC.from().width();
    private static final int TO_WIDTH = SPEC.to().width();
    private static final boolean FROM_DOUBLE = SPEC.from().isFloat();
    private static final boolean TO_FLOAT = SPEC.to().isFloat();
    // Java's own conversion to int is the unsafe cast.
    private static final boolean AS_JAVA =
            TO_FLOAT || (SPEC.loss() != Loss.REFUSE && SPEC.to().equals(Lane.signed(Integer.BYTES)));
    private static final Lane WIDE_LANE = FROM_DOUBLE && AS_JAVA ? SPEC.from() : Lane.signed(FROM_WIDTH);
    private static final VectorSpecies<Object> FROM = Species.of(SPEC.from());
    private static final VectorSpecies<Object> TO = Species.feeding(SPEC.to(), FROM);
    private static final VectorOperators.Conversion<Object, Object> NARROW = Species.widening(WIDE_LANE, SPEC.to());
    private static final boolean CAN_FAIL = SPEC.canFail();
    private static final boolean EXACT = SPEC.loss() == Loss.REFUSE;
    private static final long MAGNITUDE =
            FROM_DOUBLE ? Species.BIASED_MAGNITUDE : TO_FLOAT ? SPEC.quickMagnitude() : Spec.greatest(WIDE_LANE);
    // What passes here. The twin takes over at anything else.
    private static final long LEAST = Math.max(SPEC.least(), SPEC.from().isUnsigned() ? 0 : -MAGNITUDE);
    private static final long GREATEST = Math.min(SPEC.greatest(), MAGNITUDE);
    private static final long BIAS_BITS = Double.doubleToRawLongBits(Species.INTEGER_BIAS);
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final NumberLoop TWIN = NumberCasts.scalarTwin(SPEC);

    @Override
    public long run(Buffer values, Buffer out, Bitmap valid, long from, long to) {
        long row = FROM_DOUBLE && !AS_JAVA ? toIntegers(values, out, from, to) : narrow(values, out, from, to);
        return TWIN.run(values, out, valid, row, to);
    }

    /// A short vector has room to spare, whose zeros the next one overwrites.
    private static long narrow(Buffer values, Buffer out, long from, long to) {
        long row = from;
        for (long last = to - TO.length(); row <= last; row += FROM.length()) {
            Vector<Object> wide =
                    FROM.fromMemorySegment(Buffer.ALL, values.at(row * FROM_WIDTH, FROM.vectorByteSize()), ORDER);
            if (FROM_DOUBLE
                    ? CAN_FAIL
                            && wide.reinterpretAsDoubles()
                                    .abs()
                                    .compare(VectorOperators.GT, Float.MAX_VALUE)
                                    .anyTrue()
                    : CAN_FAIL
                            && wide.compare(VectorOperators.LT, LEAST)
                                    .or(wide.compare(VectorOperators.GT, GREATEST))
                                    .anyTrue()) {
                break;
            }
            wide.convertShape(NARROW, TO, 0)
                    .intoMemorySegment(Buffer.ALL, out.at(row * TO_WIDTH, TO.vectorByteSize()), ORDER);
        }
        return row;
    }

    private static long toIntegers(Buffer values, Buffer out, long from, long to) {
        long row = from;
        for (long last = to - TO.length(); row <= last; row += FROM.length()) {
            DoubleVector real = DoubleVector.fromMemorySegment(
                    DoubleVector.SPECIES_PREFERRED,
                    Buffer.ALL,
                    values.at(row * FROM_WIDTH, FROM.vectorByteSize()),
                    ORDER);
            DoubleVector nearest = real.add(Species.INTEGER_BIAS).sub(Species.INTEGER_BIAS);
            VectorMask<Double> within = real.compare(VectorOperators.GE, (double) LEAST)
                    .and(real.compare(VectorOperators.LE, (double) GREATEST));
            if (!(EXACT ? within.and(nearest.eq(real)) : within).allTrue()) {
                break;
            }
            DoubleVector whole = EXACT ? real : towardsZero(real, nearest);
            LongVector integers =
                    whole.add(Species.INTEGER_BIAS).reinterpretAsLongs().sub(BIAS_BITS);
            (TO_WIDTH == Long.BYTES ? integers : erased(integers).convertShape(NARROW, TO, 0))
                    .intoMemorySegment(Buffer.ALL, out.at(row * TO_WIDTH, TO.vectorByteSize()), ORDER);
        }
        return row;
    }

    private static DoubleVector towardsZero(DoubleVector real, DoubleVector nearest) {
        DoubleVector step = real.broadcast(1.0).blend(-1.0, real.lt(0.0));
        return nearest.blend(nearest.sub(step), real.abs().lt(nearest.abs()));
    }

    @SuppressWarnings("unchecked")
    private static Vector<Object> erased(Vector<?> vector) {
        return (Vector<Object>) vector;
    }
}
