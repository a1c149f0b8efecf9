package dev.sagitta.text.internal.values;

import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import dev.sagitta.compute.internal.notation.Faithful;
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

/// Reads a minus, digits without a leading zero and, for a float, a decimal mark among them and an exponent.
///
/// The digits are read from their end, a word at a time.
final class VectorNumbers implements Shortcut {
    private static final Numbers SPEC = Shape.constants(MethodHandles.lookup(), Numbers.class);
    private static final boolean FLOAT = SPEC.isFloat();
    private static final boolean EXPONENTS = SPEC.exponents();
    private static final long WORDS = SPEC.words();
    private static final boolean MARKS = FLOAT && SPEC.decimalMark() < 0x80;
    private static final long MOST_LENGTH = Math.min(WORDS * Long.BYTES, FLOAT ? 22 : 19);
    private static final long SAFE_DIGITS = 15;
    private static final int MOST_EXPONENT = 250;
    private static final double[] POWERS = FLOAT && WORDS > 1 ? Faithful.powers(MOST_EXPONENT) : new double[0];
    private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Integer> INTS =
            VectorSpecies.of(int.class, VectorShape.forBitSize(LONGS.vectorBitSize() / 2));
    private static final long LANES = LONGS.length();
    private static final ValueLayout.OfLong WORD = ValueLayout.JAVA_LONG_UNALIGNED;
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7F * EACH_BYTE;
    private static final long MARK = (SPEC.decimalMark() & 0x7F) * EACH_BYTE;
    private static final long BIAS_BITS = Double.doubleToRawLongBits(Species.INTEGER_BIAS);

    // The planes. The first three have the last word of the digits and the two before it.
    private static final long HEAD = 3L * PLANE_BYTES;
    private static final long DIGITS = 4L * PLANE_BYTES;
    // How many digits follow the mark, or all if there is none.
    private static final long DECIMALS = 5L * PLANE_BYTES;
    private static final long EXPONENT = 6L * PLANE_BYTES;
    // Where the digits end, if an exponent may follow.
    private static final long ENDS = 7L * PLANE_BYTES;
    // The sign bit is set for a minus, and any other for a cell that is left.
    private static final long FLAGS = 8L * PLANE_BYTES;

    @Override
    public void read(Cells cells, int from, int count, Buffer planes, Buffer out, Buffer left) {
        Buffer starts = cells.starts().from(from * (long) Integer.BYTES);
        Buffer ends = cells.ends().from(from * (long) Integer.BYTES);
        if (EXPONENTS) {
            gather(cells.text(), ends, -Long.BYTES, planes, count);
            cutExponents(starts, ends, planes, count);
            ends = planes.from(ENDS);
        }
        gather(cells.text(), starts, 0, planes.from(HEAD), count);
        if (WORDS > 1) {
            gatherTails(cells.text(), ends, planes, count);
        }
        measure(starts, ends, planes, count);
        if (FLOAT) {
            findMarks(planes, count);
        }
        for (int word = 0; word < WORDS; word++) {
            toValues(planes, word, count);
        }
        if (!FLOAT) {
            add(planes, count);
        } else if (WORDS == 1) {
            divide(planes, count);
        } else {
            lookUpPowers(planes, count);
            multiply(planes, count);
        }
        finish(planes, out.from(from * (long) Long.BYTES), left, from, count);
    }

    public void gather(Buffer text, Buffer places, int offset, Buffer words, int count) {
        for (long row = 0; row < count; row++) {
            words.setLong(row, text.longAt(Math.max(0, places.getInt(row) + offset)));
        }
    }

    public void gatherTails(Buffer text, Buffer ends, Buffer planes, int count) {
        for (long row = 0; row < count; row++) {
            long source = text.at(Math.max(0, ends.getInt(row) - WORDS * Long.BYTES), WORDS * Long.BYTES);
            long at = planes.at(row * Long.BYTES, HEAD);
            Buffer.ALL.set(WORD, at, Buffer.ALL.get(WORD, source + (WORDS - 1) * Long.BYTES));
            Buffer.ALL.set(WORD, at + PLANE_BYTES, Buffer.ALL.get(WORD, source + (WORDS - 2) * Long.BYTES));
            if (WORDS > 2) {
                Buffer.ALL.set(WORD, at + 2L * PLANE_BYTES, Buffer.ALL.get(WORD, source));
            }
        }
    }

    /// Takes off an `e`, perhaps a sign, and up to three digits. Anything else stays, and is then no number.
    public void cutExponents(Buffer starts, Buffer ends, Buffer planes, int count) {
        for (long row = 0; row < count; row += LANES) {
            long at = planes.at(row * Long.BYTES, FLAGS + LANES * Long.BYTES);
            LongVector text = load(at);
            LongVector word = text.lanewise(XOR, '0' * EACH_BYTE);
            LongVector digits = nonDigits(word)
                    .lanewise(VectorOperators.LEADING_ZEROS_COUNT)
                    .lanewise(LSHR, 3);
            LongVector bits = digits.lanewise(LSHL, 3);
            LongVector before = text.lanewise(LSHL, bits);
            LongVector sign = before.lanewise(LSHR, 56);
            LongVector signed = sign.sub('+').and(0xFD).sub(1).lanewise(LSHR, Long.SIZE - 1);
            LongVector letter = before.lanewise(LSHL, signed.lanewise(LSHL, 3))
                    .lanewise(LSHR, 56)
                    .or(0x20);
            LongVector end = widened(ends, row);
            LongVector cut = end.sub(digits).sub(signed).sub(1);
            LongVector absent = letter.lanewise(XOR, 'e')
                    .neg()
                    .or(digits.sub(1))
                    .or(digits.neg().add(3))
                    .or(cut.sub(widened(starts, row)))
                    .lanewise(ASHR, Long.SIZE - 1);
            LongVector own =
                    word.lanewise(LSHR, bits.neg()).lanewise(LSHL, bits.neg()).lanewise(LSHR, 40);
            LongVector value = own.and(0xFF)
                    .mul(100)
                    .add(own.lanewise(LSHR, 8).and(0xFF).mul(10))
                    .add(own.lanewise(LSHR, 16));
            LongVector minus = sign.lanewise(XOR, '-').sub(1).lanewise(ASHR, Long.SIZE - 1);
            value.lanewise(XOR, minus)
                    .sub(minus)
                    .lanewise(VectorOperators.AND_NOT, absent)
                    .intoMemorySegment(Buffer.ALL, at + EXPONENT, ORDER);
            ((IntVector) cut.add(end.sub(cut).and(absent)).convertShape(VectorOperators.L2I, INTS, 0))
                    .intoMemorySegment(Buffer.ALL, planes.at(ENDS + row * Integer.BYTES, LANES * Integer.BYTES), ORDER);
        }
    }

    /// Finds the sign, and how many bytes follow it.
    public void measure(Buffer starts, Buffer ends, Buffer planes, int count) {
        for (long row = 0; row < count; row += LANES) {
            long at = planes.at(row * Long.BYTES, FLAGS + LANES * Long.BYTES);
            LongVector end = widened(ends, row);
            LongVector length = end.sub(widened(starts, row));
            LongVector text = load(at + HEAD);
            LongVector minus = text.and(0xFF).lanewise(XOR, '-').sub(1).lanewise(LSHR, Long.SIZE - 1);
            LongVector word = text.lanewise(LSHR, minus.lanewise(LSHL, 3)).lanewise(XOR, '0' * EACH_BYTE);
            LongVector digits = length.sub(minus);
            LongVector first = word.and(0xFF);
            // Each is negative for a cell that is left.
            LongVector leadingZero = first.sub(1)
                    .and(word.and(0xFF00).sub(10 << Byte.SIZE))
                    .and(digits.neg().add(1));
            LongVector outside = WORDS == 1 ? length.neg().add(Long.BYTES) : end.sub(WORDS * Long.BYTES);
            leadingZero
                    .or(outside)
                    .or(first.neg().add(9))
                    .or(digits.sub(1))
                    .or(digits.neg().add(MOST_LENGTH))
                    .lanewise(LSHR, Long.SIZE - 1)
                    .or(minus.lanewise(LSHL, Long.SIZE - 1))
                    .intoMemorySegment(Buffer.ALL, at + FLAGS, ORDER);
            digits.intoMemorySegment(Buffer.ALL, at + DIGITS, ORDER);
            if (WORDS == 1) {
                text.lanewise(LSHL, length.neg().lanewise(LSHL, 3)).intoMemorySegment(Buffer.ALL, at, ORDER);
            }
        }
    }

    /// Counts the decimals, and takes them off the exponent. A long number without them is left, as it may be an id.
    public void findMarks(Buffer planes, int count) {
        for (long row = 0; row < count; row += LANES) {
            long at = planes.at(row * Long.BYTES, FLAGS + LANES * Long.BYTES);
            LongVector length = load(at + DIGITS);
            LongVector after = MARKS ? bytesAfterMark(load(at)) : length;
            if (MARKS && WORDS > 1) {
                after = after.add(bytesAfterMark(load(at + PLANE_BYTES))
                        .and(after.lanewise(LSHR, 3).neg()));
            }
            if (MARKS && WORDS > 2) {
                after = after.add(bytesAfterMark(load(at + 2L * PLANE_BYTES))
                        .and(after.lanewise(LSHR, 4).neg()));
            }
            LongVector marked = after.sub(length).lanewise(ASHR, Long.SIZE - 1);
            length.add(marked).intoMemorySegment(Buffer.ALL, at + DIGITS, ORDER);
            after.min(length).intoMemorySegment(Buffer.ALL, at + DECIMALS, ORDER);
            LongVector exponent = EXPONENTS
                    ? load(at + EXPONENT).sub(after.and(marked))
                    : after.and(marked).neg();
            exponent.intoMemorySegment(Buffer.ALL, at + EXPONENT, ORDER);
            if (WORDS > 1) {
                LongVector outside = exponent.add(MOST_EXPONENT)
                        .or(exponent.neg().add(MOST_EXPONENT))
                        .or(length.neg().add(SAFE_DIGITS).lanewise(VectorOperators.AND_NOT, marked));
                load(at + FLAGS)
                        .or(outside.lanewise(LSHR, Long.SIZE - 1))
                        .intoMemorySegment(Buffer.ALL, at + FLAGS, ORDER);
            }
        }
    }

    /// Turns the words of a plane into numbers. The digits before a mark first move one along, over it.
    public void toValues(Buffer planes, long word, int count) {
        long later = word * Long.BYTES;
        for (long row = 0; row < count; row += LANES) {
            long at = planes.at(row * Long.BYTES, FLAGS + LANES * Long.BYTES);
            long own = planes.at(word * PLANE_BYTES + row * Long.BYTES, PLANE_BYTES + LANES * Long.BYTES);
            LongVector text = load(own);
            if (MARKS) {
                LongVector moved = text.lanewise(LSHL, Byte.SIZE)
                        .or(load(own + PLANE_BYTES).lanewise(LSHR, 56));
                text = text.bitwiseBlend(moved, allBut(load(at + DECIMALS).sub(later)));
            }
            LongVector digits = text.lanewise(XOR, '0' * EACH_BYTE)
                    .lanewise(VectorOperators.AND_NOT, allBut(load(at + DIGITS).sub(later)));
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

    /// Leaves the magnitudes of short floats in the first plane. One division of exact operands is correctly rounded.
    public void divide(Buffer planes, int count) {
        for (long row = 0; row < count; row += LANES) {
            long at = planes.at(row * Long.BYTES, FLAGS + LANES * Long.BYTES);
            LongVector decimals = load(at + EXPONENT).neg();
            exact(load(at))
                    .div(factor(decimals, 1, 1e1).mul(factor(decimals, 2, 1e2)).mul(factor(decimals, 4, 1e4)))
                    .intoMemorySegment(Buffer.ALL, at, ORDER);
        }
    }

    /// The two parts of each power take the planes of the counts.
    public void lookUpPowers(Buffer planes, int count) {
        for (long row = 0; row < count; row++) {
            long at = planes.at(row * Long.BYTES, FLAGS);
            int index = 2
                    * Math.min((int) (Buffer.ALL.get(WORD, at + EXPONENT) + MOST_EXPONENT) & 0xFFFF, 2 * MOST_EXPONENT);
            Buffer.ALL.set(ValueLayout.JAVA_DOUBLE_UNALIGNED, at + DIGITS, POWERS[index]);
            Buffer.ALL.set(ValueLayout.JAVA_DOUBLE_UNALIGNED, at + DECIMALS, POWERS[index + 1]);
        }
    }

    /// Leaves the magnitudes of long floats in the first plane. The digits, the power and their product are each the
    /// sum of two doubles. A cell is left if that comes near a tie, or if its double does not give the last digit
    /// back.
    public void multiply(Buffer planes, int count) {
        for (long row = 0; row < count; row += LANES) {
            long at = planes.at(row * Long.BYTES, FLAGS + LANES * Long.BYTES);
            LongVector middle = load(at + PLANE_BYTES);
            DoubleVector upper = exact(
                    WORDS > 2 ? load(at + 2L * PLANE_BYTES).mul(100_000_000).add(middle) : middle);
            DoubleVector eight = DoubleVector.broadcast(DOUBLES, 1e8);
            DoubleVector high = upper.mul(eight);
            DoubleVector low = upper.fma(eight, high.neg()).add(exact(load(at)));
            DoubleVector digits = high.add(low);
            DoubleVector power = DoubleVector.fromMemorySegment(DOUBLES, Buffer.ALL, at + DIGITS, ORDER);
            DoubleVector rough = digits.mul(power);
            DoubleVector missed = DoubleVector.fromMemorySegment(DOUBLES, Buffer.ALL, at + DECIMALS, ORDER)
                    .fma(digits, low.sub(digits.sub(high)).fma(power, digits.fma(power, rough.neg())));
            DoubleVector nearest = missed.mul(1 + 0x1p-30).add(rough);
            VectorMask<Double> sound = missed.mul(1 - 0x1p-30)
                    .add(rough)
                    .eq(nearest)
                    .and(rough.sub(nearest).add(missed).abs().lt(power.mul(0.499)));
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
        return digits.and(LOW_BITS)
                .add(0x76 * EACH_BYTE)
                .or(digits)
                .lanewise(LSHR, 7)
                .and(EACH_BYTE);
    }

    /// How many bytes of a word follow its last mark, or 8.
    private static LongVector bytesAfterMark(LongVector word) {
        LongVector different = word.lanewise(XOR, MARK);
        return different
                .and(LOW_BITS)
                .add(LOW_BITS)
                .or(different)
                .or(LOW_BITS)
                .not()
                .lanewise(VectorOperators.LEADING_ZEROS_COUNT)
                .lanewise(LSHR, 3);
    }

    /// The bits of all but so many of a word's last bytes. It shifts twice, as a shift by 64 is none.
    private static LongVector allBut(LongVector bytes) {
        LongVector half = bytes.max(0).min(Long.BYTES).lanewise(LSHL, 2);
        return LongVector.broadcast(LONGS, -1).lanewise(LSHR, half).lanewise(LSHR, half);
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
