package dev.sagitta.compute.internal.time;

import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.loop.Species;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;
import java.nio.ByteOrder;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/// No machine divides vectors of integers, so this divides the two halves of each count as doubles, which is exact.
final class VectorDivision implements DivisionLoop {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final int WIDTH = SPEC.width();
    private static final boolean QUOTIENT = SPEC.result() == Division.Result.QUOTIENT;
    private static final boolean PART = SPEC.result() == Division.Result.PART;
    private static final boolean MULTIPLE = SPEC.result() == Division.Result.MULTIPLE;
    private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = LONGS.length();
    private static final int RESULT_WIDTH = MULTIPLE ? WIDTH : Long.BYTES;
    private static final VectorSpecies<Integer> INTS =
            VectorSpecies.of(int.class, VectorShape.forBitSize(LANES * Integer.SIZE));
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final double BIAS = Species.INTEGER_BIAS;
    private static final long BIAS_BITS = Double.doubleToRawLongBits(BIAS);
    // The bias of the upper half, whose sign bit is flipped to make it positive.
    private static final double UPPER_BIAS = 0x1p84 + 0x1p63;
    private static final long UPPER_BITS = Double.doubleToRawLongBits(UPPER_BIAS);
    // A period of this many bits leaves a quotient that the bias has room for.
    private static final int LONG_PERIOD_BITS = 14;

    @Override
    public long run(Division division, Buffer values, Buffer out, long from, long to) {
        long period = division.period();
        long addend = division.addend();
        long safe = (WIDTH == Long.BYTES ? Long.MAX_VALUE : Integer.MAX_VALUE) - 2 * period;
        int coarseness = Math.max(0, LONG_PERIOD_BITS - Long.SIZE + Long.numberOfLeadingZeros(period));
        double coarseBias = Math.scalb(BIAS, coarseness);
        // Counted from the middle of a period, the nearest quotient is the floor.
        double middle = (period - 1) / 2.0;
        double lead = division.lead() - middle;
        double partMiddle = (division.part() - 1) / 2.0;
        DoubleVector inverse = DoubleVector.broadcast(DOUBLES, 1.0 / period);
        DoubleVector partInverse = DoubleVector.broadcast(DOUBLES, 1.0 / division.part());
        DoubleVector back = DoubleVector.broadcast(DOUBLES, (double) -period);
        DoubleVector bias = DoubleVector.broadcast(DOUBLES, BIAS);
        DoubleVector upperBias = DoubleVector.broadcast(DOUBLES, coarseBias);
        long row = from;
        for (long last = to - LANES; row <= last; row += LANES) {
            long source = values.at(row * WIDTH, (long) LANES * WIDTH);
            long target = out.at(row * RESULT_WIDTH, (long) LANES * RESULT_WIDTH);
            LongVector ticks = WIDTH == Long.BYTES
                    ? LongVector.fromMemorySegment(LONGS, Buffer.ALL, source, ORDER)
                    : (LongVector) IntVector.fromMemorySegment(INTS, Buffer.ALL, source, ORDER)
                            .convertShape(VectorOperators.I2L, LONGS, 0);
            if (MULTIPLE
                    && ticks.compare(VectorOperators.GT, safe)
                            .or(ticks.compare(VectorOperators.LT, -safe))
                            .anyTrue()) {
                break;
            }
            DoubleVector upper = ticks.lanewise(VectorOperators.LSHR, Integer.SIZE)
                    .lanewise(VectorOperators.XOR, UPPER_BITS)
                    .reinterpretAsDoubles()
                    .sub(UPPER_BIAS);
            DoubleVector lower =
                    ticks.and(0xFFFF_FFFFL).or(BIAS_BITS).reinterpretAsDoubles().sub(BIAS);
            DoubleVector coarse = upper.fma(inverse, upperBias);
            DoubleVector rest = coarse.sub(coarseBias).fma(back, upper).add(lower.add(lead));
            DoubleVector fine = rest.fma(inverse, bias);
            DoubleVector remainder = fine.sub(BIAS).fma(back, rest).add(middle);
            LongVector result;
            if (QUOTIENT) {
                result = coarse.reinterpretAsLongs()
                        .sub(Double.doubleToRawLongBits(coarseBias))
                        .lanewise(VectorOperators.LSHL, coarseness)
                        .add(fine.reinterpretAsLongs().sub(BIAS_BITS));
            } else if (PART) {
                result = remainder
                        .sub(partMiddle)
                        .fma(partInverse, bias)
                        .reinterpretAsLongs()
                        .add(addend - BIAS_BITS);
            } else if (MULTIPLE) {
                result = ticks.add(addend + BIAS_BITS).sub(remainder.add(BIAS).reinterpretAsLongs());
            } else {
                result = remainder.div((double) period).reinterpretAsLongs();
            }
            (RESULT_WIDTH == Long.BYTES ? result : result.convertShape(VectorOperators.L2I, INTS, 0))
                    .intoMemorySegment(Buffer.ALL, target, ORDER);
        }
        return row;
    }
}
