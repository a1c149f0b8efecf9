package dev.sagitta.query.internal.source;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Source;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.internal.data.Cuts;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.Table;
import dev.sagitta.type.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A user's table, in parts that share its memory.
public record TableSource(Table table) implements Source {
    private static final long MOST_PART_BYTES = 16 << 20;
    private static final long MOST_PART_ROWS = 8L * Pieces.ROWS;
    // Enough to share among threads. It is fixed, so that results do not depend on how many there are.
    private static final int PARTS = 32;

    @Override
    public Schema schema() {
        return table.schema();
    }

    @Override
    public Reading read(List<String> columns, List<Expression> conditions) {
        return parts(table.select(columns.toArray(String[]::new)));
    }

    /// It closes the table.
    static Reading parts(Table rows) {
        long length = rows.rowCount();
        long step;
        try (Scope scratch = Scope.open()) {
            double bytes =
                    scratch.pin(rows).arrays().stream().mapToDouble(Cuts::bytes).sum();
            long wanted = Math.clamp(Long.highestOneBit(length / PARTS), Pieces.ROWS, MOST_PART_ROWS);
            step = Math.min(wanted, Cuts.rowsPerPiece(length, Math.max(1, bytes), MOST_PART_BYTES));
        }
        return new Reading() {
            private long from;

            @Override
            public @Nullable BatchStream next() {
                if (from == length) {
                    return null;
                }
                try (Table part = rows.slice(from, Math.min(step, length - from))) {
                    from += part.rowCount();
                    return part.stream();
                }
            }

            @Override
            public void close() {
                rows.close();
            }
        };
    }

    @Override
    public String toString() {
        return "a table of " + Previews.counted(table.rowCount(), "row");
    }
}
