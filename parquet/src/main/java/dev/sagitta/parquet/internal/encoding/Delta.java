package dev.sagitta.parquet.internal.encoding;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.Arrays;
import java.util.Objects;

/// Integers as their differences, which are packed above the least of each block. All arithmetic wraps.
public final class Delta {
    private static final int MINIBLOCKS = 4;
    private static final int MINIBLOCK = 64;
    private static final int BLOCK = MINIBLOCKS * MINIBLOCK;
    private static final int STRIDE = 1024;

    private Delta() {}

    /// The first `count` integers of 4 or 8 bytes. The input goes on after the last of all.
    ///
    /// @param most how many there can be, as some writers count nulls
    public static Buffer decode(Input in, int count, int most, int bytes, Scope scope) {
        long block = in.unsigned();
        long miniblocks = in.unsigned();
        long total = in.unsigned();
        if (miniblocks <= 0
                || block <= 0
                || block > Integer.MAX_VALUE
                || block % miniblocks != 0
                || block / miniblocks % Byte.SIZE != 0
                || total < count
                || total > most) {
            throw new InvalidDataException("the header of its differences is damaged");
        }
        long value = in.signed();
        Buffer out = scope.allocate(total + 1, bytes);
        out.set(0, bytes, value);
        Buffer narrow = scope.allocate(STRIDE + Unpacker.SPARE, Integer.BYTES);
        Unpacker unpacker = Unpacker.current();
        for (long done = 1; done < total; ) {
            long least = in.signed();
            Buffer widths = in.take(miniblocks);
            for (long mini = 0; mini < miniblocks && done < total; mini++) {
                int width = widths.getByte(mini) & 0xFF;
                if (width > Long.SIZE) {
                    throw new InvalidDataException("its differences are " + width + " bits wide");
                }
                for (long left = block / miniblocks, length; left > 0; left -= length, done += length) {
                    length = Math.min(left, STRIDE);
                    int used = (int) Math.clamp(total - done, 0, length);
                    if (used > 0) {
                        Objects.checkFromIndexSize(
                                0,
                                Math.ceilDiv((long) used * width, Byte.SIZE),
                                in.rest().size());
                        Buffer target = out.from(done * bytes);
                        if (width <= Integer.SIZE) {
                            unpacker.unpack(in.rest(), width, used, narrow);
                            value = bytes == Long.BYTES
                                    ? addToLongs(narrow, used, least, value, target)
                                    : addToInts(narrow, used, least, value, target);
                        } else {
                            value = addWide(new Bitmap(in.rest(), 0), width, used, least, value, target, bytes);
                        }
                    }
                    in.skip(length / Byte.SIZE * width);
                }
            }
        }
        return out.slice(0, (long) count * bytes);
    }

    /// Encodes all the integers of a buffer.
    public static void encode(Buffer numbers, int bytes, Output out) {
        long count = numbers.size() / bytes;
        out.unsigned(BLOCK);
        out.unsigned(MINIBLOCKS);
        out.unsigned(count);
        out.signed(count == 0 ? 0 : numbers.getSigned(0, bytes));
        out.reserve(numbers.size());
        long[] differences = new long[BLOCK];
        for (long from = 1; from < count; from += BLOCK) {
            int length = (int) Math.min(BLOCK, count - from);
            Buffer values = numbers.from((from - 1) * bytes);
            long least = bytes == Long.BYTES
                    ? subtractLongs(values, length, differences)
                    : subtractInts(values, length, differences);
            Arrays.fill(differences, length, BLOCK, least);
            out.signed(least);
            int widths = 0;
            for (int mini = 0; mini < MINIBLOCKS; mini++) {
                widths |= reduce(differences, mini * MINIBLOCK, least) << (mini * Byte.SIZE);
            }
            out.number(widths, MINIBLOCKS);
            for (int mini = 0; mini < MINIBLOCKS; mini++) {
                Packer.pack(differences, mini * MINIBLOCK, MINIBLOCK, widths >> (mini * Byte.SIZE) & 0xFF, out);
            }
        }
    }

    private static long addToLongs(Buffer excess, int count, long least, long before, Buffer out) {
        long value = before;
        for (int i = 0; i < count; i++) {
            value += least + Integer.toUnsignedLong(excess.getInt(i));
            out.setLong(i, value);
        }
        return value;
    }

    private static long addToInts(Buffer excess, int count, long least, long before, Buffer out) {
        int value = (int) before;
        for (int i = 0; i < count; i++) {
            value += (int) least + excess.getInt(i);
            out.setInt(i, value);
        }
        return value;
    }

    private static long addWide(Bitmap excess, int width, int count, long least, long before, Buffer out, int bytes) {
        long value = before;
        long mask = Bitmap.lowBits(width);
        for (int i = 0; i < count; i++) {
            value += least + (excess.word((long) i * width) & mask);
            out.set(i, bytes, value);
        }
        return value;
    }

    /// Returns the least difference.
    private static long subtractLongs(Buffer values, int count, long[] differences) {
        long least = Long.MAX_VALUE;
        for (int i = 0; i < count; i++) {
            differences[i] = values.getLong(i + 1L) - values.getLong(i);
            least = Math.min(least, differences[i]);
        }
        return least;
    }

    private static long subtractInts(Buffer values, int count, long[] differences) {
        int least = Integer.MAX_VALUE;
        for (int i = 0; i < count; i++) {
            int difference = values.getInt(i + 1L) - values.getInt(i);
            differences[i] = difference;
            least = Math.min(least, difference);
        }
        return least;
    }

    /// Takes the least from each difference of a miniblock, and returns the width that they then need.
    private static int reduce(long[] differences, int from, long least) {
        long bits = 0;
        for (int i = from; i < from + MINIBLOCK; i++) {
            differences[i] -= least;
            bits |= differences[i];
        }
        return Hybrid.width(bits);
    }
}
