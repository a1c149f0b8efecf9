package dev.sagitta.compute.internal.run;

import dev.sagitta.core.internal.loop.Parallel;
import java.util.function.LongBinaryOperator;

/// Gives a new loop its first pieces in short strides.
///
/// Vector code is a hundred times slower until it is compiled, and the JIT may wait for a thousand calls, which in
/// whole pieces is 32 million rows.
public final class Strides {
    private static final long SHORT_ROWS = 512;
    private static final long ROWS_WHILE_NEW = 4096 * SHORT_ROWS;
    // Racing threads lose a count at worst.
    private static final ClassValue<long[]> ROWS_SEEN = new ClassValue<>() {
        @Override
        protected long[] computeValue(Class<?> loop) {
            return new long[1];
        }
    };

    private Strides() {}

    /// Covers `length` rows with ranges that start at multiples of 64, in order.
    public static void forEach(Object loop, long length, Parallel.Range range) {
        firstFailure(loop, length, (from, to) -> {
            range.run(from, to);
            return -1;
        });
    }

    /// As [#forEach], but stops at the first range that returns a row, and returns that or else -1.
    public static long firstFailure(Object loop, long length, LongBinaryOperator range) {
        long[] seen = ROWS_SEEN.get(loop.getClass());
        if (seen[0] >= ROWS_WHILE_NEW) {
            return range.applyAsLong(0, length);
        }
        seen[0] += length;
        long failed = -1;
        for (long from = 0; from < length && failed < 0; from += SHORT_ROWS) {
            failed = range.applyAsLong(from, Math.min(length, from + SHORT_ROWS));
        }
        return failed;
    }
}
