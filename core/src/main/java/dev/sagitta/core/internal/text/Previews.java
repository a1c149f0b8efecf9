package dev.sagitta.core.internal.text;

import dev.sagitta.array.Array;
import dev.sagitta.array.Column;
import dev.sagitta.array.Scalar;
import dev.sagitta.core.ClosedException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.type.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;

/// The `toString` of everything that holds users' data. The cost does not grow with the data.
public final class Previews {
    private static final int MOST_ROWS = 20;
    private static final int WIDEST_LINE = 160;
    private static final int WIDEST_METADATA = 80;
    // Stands among row numbers for the rows that are left out.
    private static final long GAP = -1;

    private Previews() {}

    public static String of(Table table) {
        return whileOpen(table.schema(), table.rowCount(), scope -> scope.pin(table));
    }

    public static String of(RecordBatch batch) {
        return whileOpen(batch.schema(), batch.rowCount(), scope -> Chunks.of(scope.pin(batch)));
    }

    /// Such as `int32 [22, 31, null]`.
    public static String of(Column column) {
        String type = Escapes.visible(column.type().toString());
        try (Scope scope = Scope.open()) {
            Chunks chunks = Handles.pin(column, scope);
            ValueFormat values = across(chunks, ValueFormats::literals);
            StringJoiner shown = new StringJoiner(", ", type + " [", "]");
            for (long row : shownRows(chunks.length())) {
                shown.add(values.text(row, Grid.greatestWidth(column.type())));
            }
            return shown + (chunks.length() > MOST_ROWS ? " (" + counted(chunks.length(), "row") + ")" : "");
        } catch (ClosedException _) {
            return type + " (closed)";
        }
    }

    /// The whole value, as a table's cell shows it.
    public static String of(Scalar scalar) {
        try (Scope scope = Scope.open();
                Array array = scalar.toArray()) {
            return ValueFormats.cells(scope.pin(array)).text(0, Cells.WHOLE);
        } catch (SagittaException _) {
            // Such as a decimal with more digits than its type allows, which no builder takes.
            return Escapes.visible(String.valueOf(scalar.value()));
        }
    }

    public static String of(Schema schema) {
        return SchemaText.of(schema, WIDEST_METADATA);
    }

    /// Such as `1 row`, `1,200 rows` or `2 batches`.
    public static String counted(long count, String noun) {
        return grouped(count) + " " + noun + (count == 1 ? "" : noun.endsWith("ch") ? "es" : "s");
    }

    /// Such as `1,200`.
    public static String grouped(long count) {
        StringBuilder digits = new StringBuilder(Long.toString(count));
        for (int comma = digits.length() - 3; comma > 0; comma -= 3) {
            digits.insert(comma, ',');
        }
        return digits.toString();
    }

    private static String whileOpen(Schema schema, long rowCount, Function<Scope, Chunks> pin) {
        String size = counted(rowCount, "row") + ", " + counted(schema.size(), "column");
        try (Scope scope = Scope.open()) {
            Chunks rows = pin.apply(scope);
            int shown = columnsThatFit(schema, rows);
            Grid grid = new Grid(schema.fields().subList(0, shown), false);
            Cells cells = fill(grid, rows, 0, shown);
            return grid.header().toString() + grid.lines(cells) + size + leftOut(schema, shown);
        } catch (ClosedException _) {
            return size + " (closed)";
        }
    }

    private static int columnsThatFit(Schema schema, Chunks rows) {
        int used = -Grid.SEPARATOR_WIDTH;
        for (int column = 0; column < schema.size(); column++) {
            Grid grid = new Grid(List.of(schema.field(column)), false);
            fill(grid, rows, column, column + 1);
            used += Grid.SEPARATOR_WIDTH + grid.width(0);
            if (used > WIDEST_LINE) {
                return column;
            }
        }
        return schema.size();
    }

    /// The cells of some columns, to which the grid is fitted.
    private static Cells fill(Grid grid, Chunks rows, int fromColumn, int toColumn) {
        long[] shown = shownRows(rows.length());
        Cells cells = grid.cells(shown.length);
        for (long row : shown) {
            for (int column = fromColumn; column < toColumn; column++) {
                int index = column;
                cells.add(across(rows, batch -> ValueFormats.cells(batch.field(index))), row);
            }
        }
        grid.fit(cells);
        return cells;
    }

    private static String leftOut(Schema schema, int shown) {
        if (shown == schema.size()) {
            return "";
        }
        String names = schema.fields().stream()
                .skip(shown)
                .limit(WIDEST_LINE)
                .map(field -> Escapes.cell(field.name()))
                .collect(Collectors.joining(", "));
        return "; not shown: " + Widths.cut(names, WIDEST_LINE / 2);
    }

    /// Every row, or else the first and last around a gap.
    private static long[] shownRows(long length) {
        long[] rows = new long[(int) Math.min(length, MOST_ROWS + 1)];
        int middle = length > MOST_ROWS ? MOST_ROWS / 2 : rows.length;
        Arrays.setAll(rows, i -> i < middle ? i : i == middle ? GAP : length - (rows.length - i));
        return rows;
    }

    private static ValueFormat across(Chunks chunks, Function<ArrayData, ValueFormat> format) {
        return (row, out) -> {
            if (row == GAP) {
                out.append(Widths.ELLIPSIS);
            } else {
                int chunk = chunks.chunkOf(row);
                format.apply(chunks.get(chunk)).write(row - chunks.start(chunk), out);
            }
        };
    }
}
