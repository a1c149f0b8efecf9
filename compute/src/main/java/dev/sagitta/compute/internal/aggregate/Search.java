package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.internal.compare.Comparison;
import dev.sagitta.compute.internal.elementwise.Driver;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.memory.Scope;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Finds the first row that equals a value.
final class Search {
    private static final int FIRST_STRETCH = 4096;

    private Search() {}

    /// The row, or else -1. Each stretch is four times the last, so an early match costs little.
    static long index(Chunks column, @Nullable Object value) {
        long from = 0;
        do {
            long length = Math.min(column.length() - from, Math.max(FIRST_STRETCH, 3 * from));
            try (Scope scratch = Scope.open()) {
                Chunks stretch = column.slice(from, length);
                Chunks equal =
                        Decoding.decode(Driver.run(Comparison.EQUAL, Arrays.asList(stretch, value), scratch), scratch);
                for (int chunk = 0; chunk < equal.count(); chunk++) {
                    long row = Truths.find(equal.get(chunk), true);
                    if (row < equal.get(chunk).length()) {
                        return from + equal.start(chunk) + row;
                    }
                }
            }
            from += length;
        } while (from < column.length());
        return -1;
    }
}
