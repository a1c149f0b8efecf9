package dev.sagitta.compute.internal.text.scan;

import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.compute.internal.run.Strides;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.List;

/// One bit for each byte of a piece, set where a [Needle] starts or a member of a [ByteSet] stands.
///
/// Vectors make them in one pass that ignores rows. A question about a short row then takes one load and no branch.
public final class Marks {
    /// The bits that one load gives, wherever they start.
    public static final int WINDOW = 56;

    private final Buffer bits;

    private Marks(Buffer bits) {
        this.bits = bits;
    }

    /// A mark may be one of a needle that reaches into the next row, or past the last.
    public static Marks of(Needle needle, Strings text, Scope scratch) {
        Buffer bits = allocate(text, scratch);
        if (needle.isLong()) {
            needle.markLong(text.bytes(), text.size(), bits.zeroed());
        } else {
            ByteLoop loop = ByteLoop.of(needle.length());
            Strides.forEach(loop, text.size(), (from, to) -> loop.mark(needle, text.bytes(), from, to, bits));
        }
        return new Marks(bits);
    }

    public static Marks of(ByteSet set, Strings text, Scope scratch) {
        Buffer bits = allocate(text, scratch);
        byte[] table = set.byLowBits();
        ByteLoop loop = ByteLoop.of(ByteLoop.FOR_SETS);
        Strides.forEach(loop, text.size(), (from, to) -> loop.mark(set, table, text.bytes(), from, to, bits));
        return new Marks(bits);
    }

    /// Marks where a member of each set follows one of the set before it. There are from one to 64 sets.
    public static Marks of(List<ByteSet> sets, Strings text, Scope scratch) {
        Buffer bits = of(sets.getFirst(), text, scratch).bits;
        for (int distance = 1; distance < sets.size(); distance++) {
            Buffer later = of(sets.get(distance), text, scratch).bits;
            for (long word = 0; word < bits.size() / Long.BYTES - 1; word++) {
                long shifted = later.getLong(word) >>> distance | later.getLong(word + 1) << -distance;
                bits.setLong(word, bits.getLong(word) & shifted);
            }
        }
        return new Marks(bits);
    }

    private static Buffer allocate(Strings text, Scope scratch) {
        long words = Math.ceilDiv(text.size(), Long.SIZE);
        Buffer bits = scratch.allocate(words + 1, Long.BYTES);
        bits.setLong(words, 0);
        return bits;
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

    /// The position after the last mark from `from` up to `to`, or else `from`.
    public long afterLast(long from, long to) {
        long end = to;
        while (end - from > WINDOW && window(end - WINDOW, WINDOW) == 0) {
            end -= WINDOW;
        }
        long at = Math.max(from, end - WINDOW);
        return at + Long.SIZE - Long.numberOfLeadingZeros(window(at, end - at));
    }

    /// The 64 marks from a multiple of 64, without those from `end` on.
    public long word(long from, long end) {
        return bits.getLong(from >>> 6) & Bitmap.lowBits(end - from);
    }

    /// The first `count` marks from `from`, which are at most a [#WINDOW].
    public long window(long from, long count) {
        return bits.longAt(from >>> 3) >>> (from & 7) & ((1L << count) - 1);
    }
}
