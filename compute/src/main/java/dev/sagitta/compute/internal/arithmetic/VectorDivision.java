package dev.sagitta.compute.internal.arithmetic;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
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
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/// Divides integers as doubles, since no processor divides vectors of integers. Large values, and rows that fail, go
/// to the twin.
final class VectorDivision implements BinaryLoop {
    @SuppressWarnings("unchecked")
    private static final Spec<Arithmetic> SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);

    private static final Lane LANE = SPEC.lane();
    private static final boolean UNSIGNED = LANE.isUnsigned();
    private static final Lane WIDE_LANE = Lane.signed(Long.BYTES);
    private static final VectorSpecies<Object> WIDE = Species.of(WIDE_LANE);
    private static final VectorSpecies<Object> STORED = Species.feeding(LANE, WIDE);
    private static final VectorOperators.Conversion<Object, Object> WIDEN = Species.widening(LANE, WIDE_LANE);
    private static final VectorOperators.Conversion<Object, Object> NARROW = Species.widening(WIDE_LANE, LANE);
    private static final int WIDTH = LANE.width();
    private static final long STORED_BYTES = STORED.vectorByteSize();
    // It keeps out the lowest signed value too, whose quotient by -1 would overflow.
    private static final long GREATEST =
            Math.min(Species.BIASED_MAGNITUDE, (1L << (LANE.bits() - (UNSIGNED && WIDTH < Long.BYTES ? 0 : 1))) - 1);
    private static final long BIAS_BITS = Double.doubleToRawLongBits(Species.INTEGER_BIAS);
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final BinaryLoop TWIN = Arithmetic.scalarTwin(SPEC);

    @Override
    public long run(Buffer left, Buffer right, Buffer out, Bitmap valid, long from, long to) {
        long first = from;
        for (; first + Long.SIZE + STORED.length() <= to; first += Long.SIZE) {
            if ((block(left, right, out, first) & valid.word(first)) != 0) {
                long failed = TWIN.run(left, right, out, valid, first, first + Long.SIZE);
                if (failed != DONE) {
                    return failed;
                }
            }
        }
        return TWIN.run(left, right, out, valid, first, to);
    }

    /// Divides 64 rows, and returns those that it may have got wrong.
    private static long block(Buffer left, Buffer right, Buffer out, long first) {
        long doubtful = 0;
        for (int lane = 0; lane < Long.SIZE; lane += WIDE.length()) {
            LongVector a = load(left, first + lane, SPEC.leftConstant());
            LongVector b = load(right, first + lane, SPEC.rightConstant());
            // By hand, as AVX2 has no absolute value of 64-bit integers.
            LongVector aSign = a.lanewise(VectorOperators.ASHR, Long.SIZE - 1);
            LongVector bSign = b.lanewise(VectorOperators.ASHR, Long.SIZE - 1);
            LongVector dividend =
                    UNSIGNED ? a : a.lanewise(VectorOperators.XOR, aSign).sub(aSign);
            LongVector divisor =
                    UNSIGNED ? b : b.lanewise(VectorOperators.XOR, bSign).sub(bSign);
            doubtful |= dividend.or(divisor)
                            .or(divisor.sub(1))
                            .compare(VectorOperators.UGT, GREATEST)
                            .toLong()
                    << lane;
            DoubleVector x = dividend.add(BIAS_BITS).reinterpretAsDoubles().sub(Species.INTEGER_BIAS);
            DoubleVector y = divisor.add(BIAS_BITS).reinterpretAsDoubles().sub(Species.INTEGER_BIAS);
            DoubleVector biased = x.div(y).add(Species.INTEGER_BIAS);
            // The bias rounded to the nearest. If that was up, the remainder is negative, and its sign takes one off.
            LongVector remainder =
                    x.sub(biased.sub(Species.INTEGER_BIAS).mul(y)).reinterpretAsLongs();
            LongVector magnitude = biased.reinterpretAsLongs()
                    .sub(BIAS_BITS)
                    .sub(remainder.lanewise(VectorOperators.LSHR, Long.SIZE - 1));
            LongVector sign = aSign.lanewise(VectorOperators.XOR, bSign);
            LongVector quotient = magnitude.lanewise(VectorOperators.XOR, sign).sub(sign);
            long target = out.at((first + lane) * WIDTH, STORED_BYTES);
            (WIDTH == Long.BYTES ? quotient : quotient.check(WIDE).convertShape(NARROW, STORED, 0))
                    .intoMemorySegment(Buffer.ALL, target, ORDER);
        }
        return doubtful;
    }

    private static LongVector load(Buffer values, long row, boolean constant) {
        if (constant) {
            return LongVector.broadcast(LongVector.SPECIES_PREFERRED, LANE.read(values, 0));
        }
        Vector<Object> stored = STORED.fromMemorySegment(Buffer.ALL, values.at(row * WIDTH, STORED_BYTES), ORDER);
        return LongVector.class.cast(WIDTH == Long.BYTES ? stored : stored.convertShape(WIDEN, WIDE, 0));
    }
}
