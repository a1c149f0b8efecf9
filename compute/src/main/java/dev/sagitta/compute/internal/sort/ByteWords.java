package dev.sagitta.compute.internal.sort;

import dev.sagitta.compute.internal.run.ByteRows;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.stream.LongStream;

/// Strings and binaries. A word is the seven bytes from the one at its depth, then how many are left, up to eight.
record ByteWords(ByteRows spans, Bitmap valid, long flip) implements KeyWords {
    private static final int STEP = Long.BYTES - 1;
    private static final long GOES_ON = Long.BYTES;
    // Reading all rows again pays only if it wins this many bytes.
    private static final int WORTH_SKIPPING = 3;
    private static final long[] MASKS = LongStream.range(0, 2 * Long.BYTES)
            .map(left -> ~(-1L >>> (Math.min(left, STEP) * Byte.SIZE)))
            .toArray();

    /// The buffer is copied if it is too short to read a word from.
    static ByteWords of(ByteRows spans, Bitmap valid, long flip, Scope scope) {
        if (spans.data().size() >= Long.BYTES) {
            return new ByteWords(spans, valid, flip);
        }
        Buffer padded = scope.allocate(Long.BYTES);
        spans.data().copyTo(0, padded, 0, spans.data().size());
        return new ByteWords(new ByteRows(spans.offsets(), spans.width(), padded), valid, flip);
    }

    @Override
    public void read(long[] rows, int from, int to, long depth, long[] words) {
        // Two loops, so that neither waits for one cache miss to start the next.
        Buffer offsets = spans.offsets();
        if (offsets != null && spans.width() == Integer.BYTES) {
            for (int i = from; i < to; i++) {
                long both = offsets.longAt(rows[i] * Integer.BYTES);
                words[i] = span((int) both + depth, both >>> Integer.SIZE);
            }
        } else {
            for (int i = from; i < to; i++) {
                words[i] = span(spans.start(rows[i]) + depth, spans.start(rows[i] + 1));
            }
        }
        load(spans.data(), words, from, to, flip ^ Long.MIN_VALUE);
    }

    /// Where the bytes start, and then how many are left, up to eight.
    private static long span(long start, long end) {
        long past = end - start - GOES_ON;
        return start << Byte.SIZE | (GOES_ON + (past & past >> (Long.SIZE - 1)));
    }

    private static void load(Buffer data, long[] words, int from, int to, long change) {
        long lastStart = data.size() - Long.BYTES;
        for (int i = from; i < to; i++) {
            long start = words[i] >>> Byte.SIZE;
            int left = (int) words[i] & (2 * Long.BYTES - 1);
            long bytes = start <= lastStart
                    ? data.longAt(start)
                    : data.longAt(lastStart) >>> ((start - lastStart) * Byte.SIZE);
            words[i] = ((Long.reverseBytes(bytes) & MASKS[left]) | left) ^ change;
        }
    }

    @Override
    public long next(long depth, long word) {
        return ((word ^ flip) & GOES_ON) != 0 ? depth + STEP : DONE;
    }

    /// Skips the bytes that all rows share. A shared zero may be past the end of some.
    @Override
    public long betterDepth(long depth, Spread spread) {
        int shared = Math.min(STEP, Long.numberOfLeadingZeros(spread.varying()) / Byte.SIZE);
        long lastShared = (spread.least() ^ flip ^ Long.MIN_VALUE) >>> (Long.SIZE - shared * Byte.SIZE) & 0xFF;
        return shared >= WORTH_SKIPPING && lastShared != 0 && spread.goesOn(this, depth) ? depth + shared : depth;
    }

    @Override
    public long sharedDepth(long model, long[] rows, int from, int to, long depth, long most) {
        Buffer data = spans.data();
        long modelStart = spans.start(model);
        long shared = Math.min(most, spans.start(model + 1) - modelStart);
        for (int i = from; i < to && shared > depth; i++) {
            long start = spans.start(rows[i]);
            long end = Math.min(shared, spans.start(rows[i] + 1) - start);
            shared = depth;
            while (shared + Long.BYTES <= end && data.longAt(start + shared) == data.longAt(modelStart + shared)) {
                shared += Long.BYTES;
            }
        }
        return shared;
    }

    @Override
    public boolean isNull(long row) {
        return !valid.get(row);
    }
}
