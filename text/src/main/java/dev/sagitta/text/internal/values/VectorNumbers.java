package dev.sagitta.text.internal.values;

import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import dev.sagitta.compute.internal.notation.NearestFloat;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.loop.Species;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.values.Numbers;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandles;
import java.nio.ByteOrder;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/// Reads a minus, digits without a leading zero and, for a float, a decimal mark within the first eight bytes.
///
/// The digits after the mark are read from the cell's end, a word at a time.
final class VectorNumbers implements Shortcut {
    private static final Numbers SPEC = Shape.constants(MethodHandles.lookup(), Numbers.class);
    private static final boolean FLOAT = SPEC.isFloat();
    private static final long WORDS = SPEC.words();
    private static final long MARK = SPEC.decimalMark() ^ '0';
    private static final long MOST_DIGITS = Math.min(WORDS * Long.BYTES, FLOAT ? NearestFloat.EXACT_POWERS : 19);
    private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Integer> INTS =
            VectorSpecies.of(int.class, VectorShape.forBitSize(LONGS.vectorBitSize() / 2));
    private static final long LANES = LONGS.length();
    private static final ValueLayout.OfLong WORD = ValueLayout.JAVA_LONG_UNALIGNED;
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long BIAS_BITS = Double.doubleToRawLongBits(Species.INTEGER_BIAS);

    // The planes. The last word of a cell is in the first, and the two before it in the next ones.
    private static final long HEAD = 3L * PLANE_BYTES;
    private static final long DIGITS = 4L * PLANE_BYTES;
    // The sign bit is set for a minus, and any other for a cell that is left.
    private static final long FLAGS = 5L * PLANE_BYTES;

    @Override
    public void read(Cells cells, int from, int count, Buffer planes, Buffer out, Buffer left) {
        Buffer starts = cells.starts().slice(from * (long) Integer.BYTES, count * (long) Integer.BYTES);
        Buffer ends = cells.ends().slice(from * (long) Integer.BYTES, count * (long) Integer.BYTES);
        Buffer values = out.slice(from * (long) Long.BYTES, count * (long) Long.BYTES);
        gather(cells.text(), starts, ends, planes, count);
        split(starts, ends, planes, count);
        for (int word = 0; word < WORDS; word++) {
            toValues(planes, word * (long) PLANE_BYTES, word * (long) Long.BYTES, count);
        }
        if (FLOAT) {
            toValues(planes, HEAD, -Long.BYTES, count);
            toPowers(planes, count);
            divide(planes, count);
        } else {
            add(planes, count);
        }
        finish(planes, values, left, from, count);
    }

    public void gather(Buffer text, Buffer starts, Buffer ends, Buffer planes, int count) {
        Buffer heads = planes.from(HEAD);
        for (long row = 0; row < count; row++) {
            heads.setLong(row, text.longAt(starts.getInt(row)));
        }
        for (long row = 0; WORDS > 1 && row < count; row++) {
            long source = text.at(Math.max(0, ends.getInt(row) - WORDS * Long.BYTES), WORDS * Long.BYTES);
            planes.setLong(row, Buffer.ALL.get(WORD, source + (WORDS - 1) * Long.BYTES));
            planes.setLong(row + PLANE_BYTES / Long.BYTES, Buffer.ALL.get(WORD, source + (WORDS - 2) * Long.BYTES));
            if (WORDS > 2) {
                planes.setLong(row + 2 * PLANE_BYTES / Long.BYTES, Buffer.ALL.get(WORD, source));
            }
        }
    }

    /// Finds the sign and how many digits to read from the end. For a float, the head keeps only the whole digits.
    public void split(Buffer starts, Buffer ends, Buffer planes, int count) {
        for (long row = 0; row < count; row += LANES) {
            long at = planes.at(row * Long.BYTES, FLAGS + LANES * Long.BYTES);
            LongVector end = widened(ends, row);
            LongVector length = end.sub(widened(starts, row));
            LongVector text = load(at + HEAD);
            LongVector minus = text.and(0xFF).lanewise(XOR, '-').sub(1).lanewise(LSHR, Long.SIZE - 1);
            LongVector unsigned = text.lanewise(LSHR, minus.lanewise(LSHL, 3));
            LongVector word = unsigned.lanewise(XOR, '0' * EACH_BYTE);
            LongVector digits = length.sub(minus);
            LongVector whole = digits;
            // Negative for a cell that is left.
            LongVector wrong = WORDS == 1 ? length.neg().add(Long.BYTES) : end.sub(WORDS * Long.BYTES);
            if (FLOAT) {
                whole = nonDigits(word)
                        .lanewise(VectorOperators.TRAILING_ZEROS_COUNT)
                        .lanewise(LSHR, 3)
                        .min(digits);
                LongVector bits = whole.lanewise(LSHL, 3);
                LongVector marked = whole.sub(digits).lanewise(ASHR, Long.SIZE - 1);
                wrong = wrong.or(word.lanewise(LSHR, bits)
                        .and(0xFF)
                        .lanewise(XOR, MARK)
                        .neg()
                        .and(marked));
                digits = digits.sub(whole).add(marked);
                unsigned.lanewise(LSHL, bits.neg())
                        .or(LongVector.broadcast(LONGS, '0' * EACH_BYTE)
                                .lanewise(LSHR, bits.sub(1))
                                .lanewise(LSHR, 1))
                        .intoMemorySegment(Buffer.ALL, at + HEAD, ORDER);
            }
            LongVector leadingZero = word.and(0xFF).sub(1).and(whole.neg().add(1));
            wrong = wrong.or(leadingZero).or(whole.sub(1)).or(digits.neg().add(MOST_DIGITS));
            if (WORDS == 1) {
                text.lanewise(LSHL, length.neg().lanewise(LSHL, 3)).intoMemorySegment(Buffer.ALL, at, ORDER);
            }
            digits.intoMemorySegment(Buffer.ALL, at + DIGITS, ORDER);
            wrong.lanewise(LSHR, Long.SIZE - 1)
                    .or(minus.lanewise(LSHL, Long.SIZE - 1))
                    .intoMemorySegment(Buffer.ALL, at + FLAGS, ORDER);
        }
    }

    /// Turns the words of a plane into numbers. `later` of the cell's digits are in later words.
    public void toValues(Buffer planes, long plane, long later, int count) {
        for (long row = 0; row < count; row += LANES) {
            long at = planes.at(row * Long.BYTES, FLAGS + LANES * Long.BYTES);
            long own = planes.at(plane + row * Long.BYTES, LANES * Long.BYTES);
            // In two steps, as a shift by 64 is none.
            LongVector half =
                    load(at + DIGITS).sub(later).max(0).min(Long.BYTES).lanewise(LSHL, 2);
            LongVector others =
                    LongVector.broadcast(LONGS, -1).lanewise(LSHR, half).lanewise(LSHR, half);
            LongVector digits = load(own).lanewise(XOR, '0' * EACH_BYTE).lanewise(VectorOperators.AND_NOT, others);
            load(at + FLAGS).or(nonDigits(digits)).intoMemorySegment(Buffer.ALL, at + FLAGS, ORDER);
            LongVector pairs = digits.mul(10 * 256 + 1).lanewise(LSHR, 8).and(0x00FF00FF00FF00FFL);
            LongVector fours = pairs.mul(100 * 65_536 + 1).lanewise(LSHR, 16).and(0x0000FFFF0000FFFFL);
            fours.mul(10_000 * (1L << 32) + 1).lanewise(LSHR, 32).intoMemorySegment(Buffer.ALL, own, ORDER);
        }
    }

    /// Leaves the magnitudes of integers in the first plane.
    public void add(Buffer planes, int count) {
        for (long row = 0; WORDS > 1 && row < count; row += LANES) {
            long at = planes.at(row * Long.BYTES, FLAGS + LANES * Long.BYTES);
            LongVector upper = load(at + PLANE_BYTES);
            if (WORDS > 2) {
                upper = upper.add(load(at + 2L * PLANE_BYTES).mul(100_000_000));
            }
            // Nineteen digits can pass the sign bit, but never the one above.
            LongVector magnitude = upper.mul(100_000_000).add(load(at));
            load(at + FLAGS)
                    .or(magnitude.lanewise(LSHR, Long.SIZE - 1))
                    .intoMemorySegment(Buffer.ALL, at + FLAGS, ORDER);
            magnitude.intoMemorySegment(Buffer.ALL, at, ORDER);
        }
    }

    /// Replaces each count of decimals with ten to that power, as a double.
    public void toPowers(Buffer planes, int count) {
        for (long row = 0; row < count; row += LANES) {
            long at = planes.at(DIGITS + row * Long.BYTES, LANES * Long.BYTES);
            LongVector digits = load(at);
            DoubleVector power =
                    factor(digits, 1, 1e1).mul(factor(digits, 2, 1e2)).mul(factor(digits, 4, 1e4));
            if (WORDS > 1) {
                power = power.mul(factor(digits, 8, 1e8)).mul(factor(digits, 16, 1e16));
            }
            power.intoMemorySegment(Buffer.ALL, at, ORDER);
        }
    }

    /// Leaves the magnitudes of floats in the first plane. A long one is a first quotient and what that misses. It is
    /// left if that comes near a tie, or if the double does not give its last digit back.
    public void divide(Buffer planes, int count) {
        for (long row = 0; row < count; row += LANES) {
            long at = planes.at(row * Long.BYTES, FLAGS + LANES * Long.BYTES);
            DoubleVector power = DoubleVector.fromMemorySegment(DOUBLES, Buffer.ALL, at + DIGITS, ORDER);
            DoubleVector whole = exact(load(at + HEAD));
            DoubleVector last = exact(load(at));
            if (WORDS == 1) {
                whole.fma(power, last).div(power).intoMemorySegment(Buffer.ALL, at, ORDER);
                continue;
            }
            LongVector middle = load(at + PLANE_BYTES);
            DoubleVector upper = exact(
                    WORDS > 2 ? load(at + 2L * PLANE_BYTES).mul(100_000_000).add(middle) : middle);
            DoubleVector eight = DoubleVector.broadcast(DOUBLES, 1e8);
            DoubleVector high = upper.mul(eight);
            DoubleVector low = upper.fma(eight, high.neg()).add(last);
            DoubleVector decimals = high.add(low);
            DoubleVector rough = decimals.div(power).add(whole);
            DoubleVector missed = whole.sub(rough).fma(power, decimals).add(low.sub(decimals.sub(high)));
            DoubleVector step = missed.div(power);
            DoubleVector nearest = step.mul(1 + 0x1p-30).add(rough);
            VectorMask<Double> sound = step.mul(1 - 0x1p-30)
                    .add(rough)
                    .eq(nearest)
                    .and(rough.sub(nearest).fma(power, missed).abs().lt(0.499));
            load(at + FLAGS)
                    .or(DoubleVector.broadcast(DOUBLES, Double.MIN_VALUE)
                            .blend(0, sound)
                            .reinterpretAsLongs())
                    .intoMemorySegment(Buffer.ALL, at + FLAGS, ORDER);
            nearest.intoMemorySegment(Buffer.ALL, at, ORDER);
        }
    }

    public void finish(Buffer planes, Buffer out, Buffer left, int from, int count) {
        for (long row = 0; row < count; row += LANES) {
            long at = planes.at(row * Long.BYTES, FLAGS + LANES * Long.BYTES);
            long leftAt = left.at(((from + row) >> 6) * Long.BYTES, Long.BYTES);
            LongVector flags = load(at + FLAGS);
            LongVector sign = flags.lanewise(ASHR, Long.SIZE - 1);
            LongVector value =
                    FLOAT ? load(at).or(flags) : load(at).lanewise(XOR, sign).sub(sign);
            VectorMask<Long> sound = flags.and(Long.MAX_VALUE).eq(0);
            LongVector.broadcast(LONGS, 0)
                    .blend(value, sound)
                    .intoMemorySegment(Buffer.ALL, out.at(row * Long.BYTES, LANES * Long.BYTES), ORDER);
            Buffer.ALL.set(WORD, leftAt, Buffer.ALL.get(WORD, leftAt) & ~(sound.toLong() << row));
        }
    }

    private static LongVector load(long address) {
        return LongVector.fromMemorySegment(LONGS, Buffer.ALL, address, ORDER);
    }

    private static LongVector widened(Buffer ints, long row) {
        return (LongVector) IntVector.fromMemorySegment(
                        INTS, Buffer.ALL, ints.at(row * Integer.BYTES, LANES * Integer.BYTES), ORDER)
                .convertShape(VectorOperators.I2L, LONGS, 0);
    }

    /// The lowest bit of each byte that is no digit, among bytes less `'0'`.
    private static LongVector nonDigits(LongVector digits) {
        return digits.add(0x76 * EACH_BYTE).or(digits).lanewise(LSHR, 7).and(EACH_BYTE);
    }

    private static DoubleVector exact(LongVector small) {
        return small.or(BIAS_BITS).reinterpretAsDoubles().sub(Species.INTEGER_BIAS);
    }

    private static DoubleVector factor(LongVector digits, long bit, double power) {
        return LongVector.broadcast(LONGS, Double.doubleToRawLongBits(power))
                .blend(Double.doubleToRawLongBits(1), digits.and(bit).eq(0))
                .reinterpretAsDoubles();
    }
}
