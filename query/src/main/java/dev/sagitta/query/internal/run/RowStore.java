package dev.sagitta.query.internal.run;

import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Cuts;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Content;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import java.util.List;
import java.util.stream.IntStream;

/// Rows that are taken from again and again, with each column in one array where it fits.
public record RowStore(DataType type, long length, List<Chunks> columns, double bytesPerRow) implements Content {

    /// The result is valid while `scope` is open.
    public static RowStore of(Chunks rows, Scope scope) {
        List<Chunks> columns = Parallel.map(rows.type().children().size(), index -> combined(rows.field(index), scope));
        double bytes = rows.arrays().stream().mapToDouble(Cuts::bytes).sum();
        return new RowStore(rows.type(), rows.length(), columns, bytes / (double) Math.max(1, rows.length()));
    }

    /// One column's rows at plain indices, where a null gives a null.
    public ArrayData take(int column, ArrayData indices, Scope scope) {
        return Selecting.take(columns.get(column), indices, scope);
    }

    /// Whole rows at plain indices without nulls.
    public ArrayData take(ArrayData indices, Scope scope) {
        return Structs.of(
                type,
                indices.length(),
                IntStream.range(0, columns.size())
                        .mapToObj(column -> take(column, indices, scope))
                        .toList());
    }

    @Override
    public void heldBy(Scope scope) {
        columns.forEach(scope::hold);
    }

    private static Chunks combined(Chunks column, Scope scope) {
        try (Scope attempt = Scope.open()) {
            return scope.hold(Chunks.of(column.combine(attempt)));
        } catch (ValueException _) {
            // It is too much for the offsets, run ends or indices of one array.
            return scope.hold(column);
        }
    }
}
