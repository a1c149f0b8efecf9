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
        ByteRows source = spans;
        for (int i = from; i < to; i++) {
            long start = source.start(rows[i]) + depth;
            long past = source.start(rows[i] + 1) - start - GOES_ON;
            words[i] = start << Byte.SIZE | (GOES_ON + (past & past >> (Long.SIZE - 1)));
        }
        Buffer data = source.data();
        long lastStart = data.size() - Long.BYTES;
        long change = flip ^ Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            long start = words[i] >>> Byte.SIZE;
            int left = (int) words[i] & (2 * Long.BYTES - 1);
            long back = (start - lastStart) & (lastStart - start) >> (Long.SIZE - 1);
            long bytes = Long.reverseBytes(data.longAt(start - back)) << (back * Byte.SIZE);
            words[i] = ((bytes & MASKS[left]) | left) ^ change;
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
    public boolean isNull(long row) {
        return !valid.get(row);
    }
}
