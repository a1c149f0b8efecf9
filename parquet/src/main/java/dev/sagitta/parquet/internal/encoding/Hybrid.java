package dev.sagitta.parquet.internal.encoding;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.data.BitWriter;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.Arrays;

/// Runs of one number, between groups of eight that are packed into bits. Levels, indices and booleans use it.
public final class Hybrid {
    private static final int GROUP = Byte.SIZE;
    // Short calls have a vector loop compiled early, and keep what it writes in cache.
    private static final int STRIDE = 1024;

    private Hybrid() {}

    /// The bits that numbers up to this one need.
    public static int width(long greatest) {
        return Long.SIZE - Long.numberOfLeadingZeros(greatest);
    }

    /// As 32-bit integers.
    public static Buffer decode(Buffer encoded, int width, int count, Scope scope) {
        if (width > Integer.SIZE) {
            throw new InvalidDataException("its indices are " + width + " bits wide");
        }
        Buffer out = scope.allocate((long) count + Unpacker.SPARE, Integer.BYTES);
        Unpacker unpacker = Unpacker.current();
        Input in = new Input(encoded);
        for (int done = 0, length; done < count; done += length) {
            long header = in.unsigned();
            length = length(header, count - done);
            Buffer rest = out.from((long) done * Integer.BYTES);
            if (isPacked(header)) {
                unpack(unpacker, packed(in, length, width), width, length, rest);
            } else {
                fill(rest, length, (int) in.number(Math.ceilDiv(width, Byte.SIZE)));
            }
        }
        return out.slice(0, (long) count * Integer.BYTES);
    }

    /// Numbers of one bit, whose packed groups are a bitmap already.
    public static Bitmap decodeBits(Buffer encoded, int count, Scope scope) {
        Input in = new Input(encoded);
        BitWriter out = null;
        for (int done = 0, length; done < count; done += length) {
            long header = in.unsigned();
            length = length(header, count - done);
            long value = isPacked(header) ? 0 : in.number(1);
            if (value > 1) {
                throw new InvalidDataException("it has " + value + " where 0 or 1 belongs");
            }
            if (value == 1 && length == count) {
                break;
            }
            out = out == null ? new BitWriter(scope.allocateBits(count)) : out;
            if (isPacked(header)) {
                out.append(new Bitmap(packed(in, length, 1), 0), 0, length);
            } else {
                out.repeat(value == 1, length);
            }
        }
        return out == null ? Bitmap.ALL_SET : new Bitmap(out.finish(), 0);
    }

    /// Encodes all the 32-bit integers of a buffer.
    public static void encode(Buffer numbers, int width, Output out) {
        int count = (int) (numbers.size() / Integer.BYTES);
        // A shorter run would save nothing, with the headers that it needs.
        int worthwhile = Math.max(GROUP, Integer.SIZE / Math.max(1, width));
        int waiting = 0;
        for (int at = nextPairs(numbers, 0, count); at < count; ) {
            int end = runEnd(numbers, at, count);
            if (end - at >= worthwhile) {
                pack(numbers, waiting, at, width, out);
                repeat(numbers.getInt(at), end - at, width, out);
                waiting = end;
            }
            at = nextPairs(numbers, waiting == end ? end : at + GROUP, count);
        }
        pack(numbers, waiting, count, width, out);
    }

    /// Encodes one run.
    public static void repeat(int value, long count, int width, Output out) {
        out.unsigned(count << 1);
        out.number(value, Math.ceilDiv(width, Byte.SIZE));
    }

    private static boolean isPacked(long header) {
        return (header & 1) != 0;
    }

    private static int length(long header, int most) {
        return (int) Math.min(Math.min(header >>> 1, most) * (isPacked(header) ? GROUP : 1), most);
    }

    /// All from the groups on, which lets a loop read past them.
    private static Buffer packed(Input in, int length, int width) {
        Buffer rest = in.rest();
        in.take(Math.ceilDiv((long) length * width, Byte.SIZE));
        return rest;
    }

    private static void unpack(Unpacker unpacker, Buffer packed, int width, int count, Buffer out) {
        for (long from = 0; from < count; from += STRIDE) {
            unpacker.unpack(
                    packed.from(from / GROUP * width),
                    width,
                    (int) Math.min(STRIDE, count - from),
                    out.from(from * Integer.BYTES));
        }
    }

    private static void fill(Buffer out, int count, int value) {
        for (int i = 0; i < count; i++) {
            out.setInt(i, value);
        }
    }

    /// The first group from `from` on whose numbers are all the same, or else `count`.
    private static int nextPairs(Buffer numbers, int from, int count) {
        for (int at = from; at <= count - GROUP; at += GROUP) {
            long start = (long) at * Integer.BYTES;
            long first = numbers.longAt(start);
            long pair = first << Integer.SIZE | first >>> Integer.SIZE;
            if (((first ^ pair)
                            | (numbers.longAt(start + 8) ^ pair)
                            | (numbers.longAt(start + 16) ^ pair)
                            | (numbers.longAt(start + 24) ^ pair))
                    == 0) {
                return at;
            }
        }
        return count;
    }

    private static int runEnd(Buffer numbers, int from, int count) {
        int value = numbers.getInt(from);
        int end = from;
        while (end < count && numbers.getInt(end) == value) {
            end++;
        }
        return end;
    }

    private static void pack(Buffer numbers, int from, int to, int width, Output out) {
        if (from == to) {
            return;
        }
        long groups = Math.ceilDiv(to - from, GROUP);
        out.unsigned(groups << 1 | 1);
        long[] block = new long[(int) Math.min(STRIDE, groups * GROUP)];
        for (int first = from; first < to; first += STRIDE) {
            int count = Math.min(STRIDE, to - first);
            int padded = Math.ceilDiv(count, GROUP) * GROUP;
            widen(numbers.from((long) first * Integer.BYTES), count, block);
            Arrays.fill(block, count, padded, 0);
            Packer.pack(block, 0, padded, width, out);
        }
    }

    private static void widen(Buffer numbers, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = Integer.toUnsignedLong(numbers.getInt(i));
        }
    }
}
