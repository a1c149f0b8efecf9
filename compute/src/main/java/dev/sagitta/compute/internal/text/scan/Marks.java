package dev.sagitta.compute.internal.text.scan;

import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.compute.internal.run.Strides;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;

/// One bit for each byte of a piece, set where a [Needle] starts.
///
/// Vectors make them in one pass that ignores rows. A question about a short row then takes one load and no branch.
public final class Marks {
    // The bits that one load gives, wherever they start.
    private static final int WINDOW = 56;

    private final Buffer bits;

    private Marks(Buffer bits) {
        this.bits = bits;
    }

    /// A mark may be one of a needle that reaches into the next row, or past the last.
    public static Marks of(Needle needle, Strings text, Scope scratch) {
        long size = text.size();
        long words = Math.ceilDiv(size, Long.SIZE);
        Buffer bits = scratch.allocate(words + 1, Long.BYTES);
        bits.setLong(words, 0);
        ByteLoop loop = ByteLoop.of(needle.length());
        Strides.forEach(loop, size, (from, to) -> loop.mark(needle, text.bytes(), from, to, bits));
        return new Marks(bits);
    }

    /// 1 if there is a mark from `from` up to `to`, which may lie before it, or else 0.
    public long any(long from, long to) {
        return Signs.bit(to - from > WINDOW ? next(from, to) - to : -window(from, Math.max(0, to - from)));
    }

    public long count(long from, long to) {
        long count = 0;
        long at = from;
        for (; to - at > WINDOW; at += WINDOW) {
            count += Long.bitCount(window(at, WINDOW));
        }
        return count + Long.bitCount(window(at, to - at));
    }

    /// The first mark from `from` up to `to`, or else `to`.
    public long next(long from, long to) {
        long at = from;
        while (to - at > WINDOW && window(at, WINDOW) == 0) {
            at += WINDOW;
        }
        return Math.min(to, at + Long.numberOfTrailingZeros(window(at, WINDOW + 1)));
    }

    /// The last mark from `from` up to `to`, or else -1.
    public long previous(long from, long to) {
        for (long end = to; end > from; end -= WINDOW) {
            long at = Math.max(from, end - WINDOW);
            long found = window(at, end - at);
            if (found != 0) {
                return at + Long.SIZE - 1 - Long.numberOfLeadingZeros(found);
            }
        }
        return -1;
    }

    /// The 64 marks from a multiple of 64.
    public long word(long from) {
        return bits.getLong(from >>> 6);
    }

    private long window(long from, long count) {
        return bits.longAt(from >>> 3) >>> (from & 7) & ((1L << count) - 1);
    }
}
