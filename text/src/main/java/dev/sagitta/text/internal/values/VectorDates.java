package dev.sagitta.text.internal.values;

import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DataType;
import dev.sagitta.type.TimestampType;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandles;
import java.nio.ByteOrder;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/// Reads `2024-03-31`, or as microseconds that with `17:30:00`, up to six decimals and, for a zone, `Z` or `+02:00`.
///
/// It leaves the 29th of February.
final class VectorDates implements Shortcut {
    private static final DataType TYPE = Shape.constants(MethodHandles.lookup(), DataType.class);
    private static final boolean TIMES = TYPE instanceof TimestampType;
    private static final boolean ZONED = TYPE instanceof TimestampType timestamp && timestamp.zone() != null;
    private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Integer> INTS =
            VectorSpecies.of(int.class, VectorShape.forBitSize(LONGS.vectorBitSize() / 2));
    private static final long LANES = LONGS.length();
    private static final ValueLayout.OfLong WORD = ValueLayout.JAVA_LONG_UNALIGNED;
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long DASHES = 0x01_00_00_01_00_00_00_00L;
    private static final long DASH_BYTES = 0xFF_00_00_FF_00_00_00_00L;
    private static final long COLONS = 0x00_00_01_00_00_01_00_00L;
    // Two bits for each month: its days past 28.
    private static final long LONGER_MONTHS = 0x3BBEECC;
    // From the last day of February of the year -400.
    private static final long DAYS_TO_EPOCH = 719_469 + 146_097;
    private static final int DATE_LENGTH = 10;
    private static final int CLOCK_START = DATE_LENGTH + 1;
    private static final int CLOCK_END = CLOCK_START + Long.BYTES;

    // The planes: the words that start at the year, the day, the clock and its decimals; then what is known so far.
    private static final long DAY = PLANE_BYTES;
    private static final long CLOCK = 2L * PLANE_BYTES;
    private static final long DECIMALS = 3L * PLANE_BYTES;
    private static final long LENGTH = 4L * PLANE_BYTES;
    // The last word of the cell.
    private static final long ZONE = 5L * PLANE_BYTES;
    // Not zero for a cell that is left.
    private static final long WRONG = 6L * PLANE_BYTES;

    @Override
    public void read(Cells cells, int from, int count, Buffer planes, Buffer out, Buffer left) {
        long first = from * (long) Integer.BYTES;
        gather(cells.text(), cells.starts().from(first), cells.ends().from(first), planes, count);
        toDays(planes, count);
        if (TIMES) {
            addClock(planes, count);
            if (ZONED) {
                subtractOffset(planes, count);
            }
            addDecimals(planes, count);
        }
        finish(planes, out, left, from, count);
    }

    public void gather(Buffer text, Buffer starts, Buffer ends, Buffer planes, int count) {
        for (long row = 0; row < count; row++) {
            long source = text.at(starts.getInt(row), CLOCK_END + Long.BYTES);
            long at = planes.at(row * Long.BYTES, WRONG);
            Buffer.ALL.set(WORD, at, Buffer.ALL.get(WORD, source));
            Buffer.ALL.set(WORD, at + DAY, Buffer.ALL.get(WORD, source + Long.BYTES));
            if (TIMES) {
                Buffer.ALL.set(WORD, at + CLOCK, Buffer.ALL.get(WORD, source + CLOCK_START));
                Buffer.ALL.set(WORD, at + DECIMALS, Buffer.ALL.get(WORD, source + CLOCK_END));
            }
            if (ZONED) {
                Buffer.ALL.set(WORD, at + ZONE, text.longAt(Math.max(0, ends.getInt(row) - Long.BYTES)));
            }
            Buffer.ALL.set(WORD, at + LENGTH, (long) ends.getInt(row) - starts.getInt(row));
        }
    }

    public void toDays(Buffer planes, int count) {
        for (long row = 0; row < count; row += LANES) {
            long at = planes.at(row * Long.BYTES, WRONG + LANES * Long.BYTES);
            LongVector head = load(at).lanewise(XOR, '0' * EACH_BYTE + ('-' - '0') * DASHES);
            LongVector tail = load(at + DAY).lanewise(XOR, '0' * EACH_BYTE).and(0xFFFF);
            LongVector pairs = pairs(head);
            LongVector month = pairs.lanewise(LSHR, 40).and(0xFF);
            LongVector day = pairs(tail).and(0xFF);
            LongVector longest = LongVector.broadcast(LONGS, LONGER_MONTHS)
                    .lanewise(LSHR, month.add(month))
                    .and(3)
                    .add(28);
            LongVector outside =
                    month.sub(1).or(month.neg().add(12)).or(day.sub(1)).or(longest.sub(day));
            nonDigits(head)
                    .or(head.and(DASH_BYTES))
                    .or(nonDigits(tail))
                    .or(outside.lanewise(LSHR, Long.SIZE - 1))
                    .intoMemorySegment(Buffer.ALL, at + WRONG, ORDER);
            // A year that starts in March has its leap day last.
            LongVector early = month.sub(3).lanewise(ASHR, Long.SIZE - 1);
            LongVector year = pairs.and(0xFF)
                    .mul(100)
                    .add(pairs.lanewise(LSHR, 16).and(0xFF))
                    .add(early)
                    .add(400);
            LongVector century = year.mul(5243).lanewise(LSHR, 19);
            year.mul(1461)
                    .lanewise(LSHR, 2)
                    .sub(century)
                    .add(century.lanewise(LSHR, 2))
                    .add(month.add(early.and(12)).mul(979).sub(3 * 979 - 15).lanewise(LSHR, 5))
                    .add(day)
                    .sub(DAYS_TO_EPOCH)
                    .intoMemorySegment(Buffer.ALL, at, ORDER);
        }
    }

    /// Turns the days into seconds.
    public void addClock(Buffer planes, int count) {
        for (long row = 0; row < count; row += LANES) {
            long at = planes.at(row * Long.BYTES, WRONG + LANES * Long.BYTES);
            LongVector clock = load(at + CLOCK).lanewise(XOR, '0' * EACH_BYTE + (':' - '0') * COLONS);
            LongVector between = load(at + DAY).lanewise(LSHR, 16).and(0xFF);
            LongVector pairs = pairs(clock);
            LongVector hour = pairs.and(0xFF);
            LongVector minute = pairs.lanewise(LSHR, 24).and(0xFF);
            LongVector second = pairs.lanewise(LSHR, 48).and(0xFF);
            LongVector outside = hour.neg().add(23).or(minute.max(second).neg().add(59));
            load(at + WRONG)
                    .or(nonDigits(clock))
                    .or(clock.and(0xFF * COLONS))
                    .or(between.lanewise(XOR, ' ').mul(between.lanewise(XOR, 'T')))
                    .or(outside.lanewise(LSHR, Long.SIZE - 1))
                    .intoMemorySegment(Buffer.ALL, at + WRONG, ORDER);
            load(at).mul(24).add(hour).mul(60).add(minute).mul(60).add(second).intoMemorySegment(Buffer.ALL, at, ORDER);
        }
    }

    /// Also takes it off the length.
    public void subtractOffset(Buffer planes, int count) {
        for (long row = 0; row < count; row += LANES) {
            long at = planes.at(row * Long.BYTES, WRONG + LANES * Long.BYTES);
            LongVector text = load(at + ZONE);
            LongVector written =
                    text.lanewise(LSHR, 56).lanewise(XOR, 'Z').neg().lanewise(ASHR, Long.SIZE - 1);
            LongVector sign = text.lanewise(LSHR, 16).and(0xFF).sub('+').and(written);
            LongVector clock =
                    text.lanewise(LSHR, 24).lanewise(XOR, 0x30_30_3A_30_30L).and(written);
            LongVector pairs = pairs(clock);
            LongVector hours = pairs.and(0xFF);
            LongVector minutes = pairs.lanewise(LSHR, 24).and(0xFF);
            load(at + WRONG)
                    .or(nonDigits(clock))
                    .or(clock.and(0xFF * COLONS))
                    .or(sign.and(~('-' - '+')))
                    .or(hours.neg().add(23).or(minutes.neg().add(59)).lanewise(LSHR, Long.SIZE - 1))
                    .intoMemorySegment(Buffer.ALL, at + WRONG, ORDER);
            load(at).add(hours.mul(60).add(minutes).mul(60).mul(sign.sub(1))).intoMemorySegment(Buffer.ALL, at, ORDER);
            load(at + LENGTH).sub(written.and(5)).sub(1).intoMemorySegment(Buffer.ALL, at + LENGTH, ORDER);
        }
    }

    /// Turns the seconds into microseconds.
    public void addDecimals(Buffer planes, int count) {
        for (long row = 0; row < count; row += LANES) {
            long at = planes.at(row * Long.BYTES, WRONG + LANES * Long.BYTES);
            // The point and its digits.
            LongVector length = load(at + LENGTH).sub(CLOCK_END);
            LongVector bits = length.lanewise(LSHL, 3);
            LongVector digits = load(at + DECIMALS)
                    .lanewise(XOR, '0' * EACH_BYTE + ('.' - '0'))
                    .and(LongVector.broadcast(LONGS, 1).lanewise(LSHL, bits).sub(1));
            LongVector outside =
                    length.or(length.neg().add(7)).or(length.lanewise(XOR, 1).sub(1));
            LongVector wrong = nonDigits(digits).or(digits.and(0xFF)).or(outside.lanewise(LSHR, Long.SIZE - 1));
            load(at + WRONG).or(wrong).intoMemorySegment(Buffer.ALL, at + WRONG, ORDER);
            LongVector pairs = pairs(digits.lanewise(LSHR, Byte.SIZE));
            load(at).mul(100)
                    .add(pairs.and(0xFF))
                    .mul(100)
                    .add(pairs.lanewise(LSHR, 16).and(0xFF))
                    .mul(100)
                    .add(pairs.lanewise(LSHR, 32).and(0xFF))
                    .intoMemorySegment(Buffer.ALL, at, ORDER);
        }
    }

    public void finish(Buffer planes, Buffer out, Buffer left, int from, int count) {
        for (long row = 0; row < count; row += LANES) {
            long at = planes.at(row * Long.BYTES, WRONG + LANES * Long.BYTES);
            long leftAt = left.at(((from + row) >> 6) * Long.BYTES, Long.BYTES);
            LongVector wrong = load(at + WRONG);
            VectorMask<Long> sound = (TIMES ? wrong : wrong.or(load(at + LENGTH).sub(DATE_LENGTH))).eq(0);
            LongVector value = LongVector.broadcast(LONGS, 0).blend(load(at), sound);
            if (TIMES) {
                value.intoMemorySegment(Buffer.ALL, out.at((from + row) * Long.BYTES, LANES * Long.BYTES), ORDER);
            } else {
                ((IntVector) value.convertShape(VectorOperators.L2I, INTS, 0))
                        .intoMemorySegment(
                                Buffer.ALL, out.at((from + row) * Integer.BYTES, LANES * Integer.BYTES), ORDER);
            }
            Buffer.ALL.set(WORD, leftAt, Buffer.ALL.get(WORD, leftAt) & ~(sound.toLong() << row));
        }
    }

    private static LongVector load(long address) {
        return LongVector.fromMemorySegment(LONGS, Buffer.ALL, address, ORDER);
    }

    /// Each digit with the next one as a number.
    private static LongVector pairs(LongVector digits) {
        return digits.mul(10).add(digits.lanewise(LSHR, Byte.SIZE));
    }

    private static LongVector nonDigits(LongVector digits) {
        return digits.add(0x76 * EACH_BYTE).or(digits).and(EACH_BYTE << 7);
    }
}
