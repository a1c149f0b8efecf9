package dev.sagitta.query.internal.run;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Cuts;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.loop.Task;
import dev.sagitta.core.internal.memory.Scope;
import java.util.Iterator;
import java.util.function.Function;
import java.util.stream.IntStream;

/// Rows on their way through a query, as a struct without nulls, and the scope that keeps them.
public record Batch(ArrayData rows, Scope scope) implements Piece {
    private static final long MOST_BYTES = 2 << 20;
    /// How many times too large a batch may get if it repeats one wide row.
    private static final double MOST_EXCESS = 32;

    /// Takes references of its own.
    public static Batch holding(ArrayData rows) {
        Scope scope = Scope.open();
        return new Batch(scope.hold(rows), scope);
    }

    /// Keeps what `make` returns, and nothing else that it allocates.
    public static Batch of(Function<Scope, ArrayData> make) {
        try (Scope scratch = Scope.open()) {
            return holding(make.apply(scratch));
        }
    }

    /// How many rows of this size make a batch that stays in cache.
    public static int rowsFor(double bytesPerRow) {
        return Math.clamp((long) (MOST_BYTES / bytesPerRow), 1, Pieces.ROWS);
    }

    /// The size to plan with for rows that may each be repeated, where a few may be far wider than most.
    public static double bytesPerRepeatedRow(ArrayData rows) {
        double widest = IntStream.range(0, rows.children().size())
                .mapToObj(rows::field)
                .filter(column -> column.layout().kind() == Layout.Kind.BINARY
                        || !column.children().isEmpty())
                .mapToDouble(Batch::widest)
                .max()
                .orElse(0);
        return Math.max(Cuts.bytes(rows) / (double) Math.max(1, rows.length()), widest / MOST_EXCESS);
    }

    /// At least the bytes of the widest row, of those that are wide enough to matter.
    private static double widest(ArrayData rows) {
        double bytes = Cuts.bytes(rows);
        if (rows.length() <= 1 || bytes <= MOST_EXCESS * MOST_BYTES / Pieces.ROWS) {
            return bytes;
        }
        long half = rows.length() / 2;
        return Math.max(widest(rows.slice(0, half)), widest(rows.slice(half, rows.length() - half)));
    }

    /// The same rows in slices that stay in cache. It closes this batch.
    public Task<Batch> slices() {
        Iterator<ArrayData> slices = Cuts.of(rows, Pieces.ROWS, MOST_BYTES).iterator();
        return Flows.closing(() -> slices.hasNext() ? holding(slices.next()) : null, this);
    }

    public long length() {
        return rows.length();
    }

    public long bytes() {
        return (long) Cuts.bytes(rows);
    }

    @Override
    public void close() {
        scope.close();
    }
}
