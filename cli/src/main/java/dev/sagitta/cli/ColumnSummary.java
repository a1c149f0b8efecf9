package dev.sagitta.cli;

import dev.sagitta.array.Array;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Column;
import dev.sagitta.array.Int64Array;
import dev.sagitta.array.StructArray;
import dev.sagitta.array.UInt64Array;
import dev.sagitta.compute.Compute;
import dev.sagitta.compute.SortOrder;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.core.internal.text.Grid;
import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.core.internal.text.ValueFormats;
import dev.sagitta.type.Field;
import java.util.ArrayList;
import java.util.List;

/// What `stats` says about one column. A figure that its type does not have is left out.
final class ColumnSummary {
    private static final int COMMONEST_SHOWN = 3;

    private final List<String> lines = new ArrayList<>();

    private ColumnSummary() {}

    static List<String> lines(Field field, ChunkedArray column) {
        ColumnSummary summary = new ColumnSummary();
        summary.lines.add("");
        summary.lines.add(
                Escapes.cell(field.name()) + ": " + Escapes.visible(field.type().toString()));
        try (ChunkedArray values = Compute.dropNull(column)) {
            long nulls = column.length() - values.length();
            summary.add("nulls", nulls == 0 ? "0" : Previews.grouped(nulls) + " (" + percent(nulls, column) + ")");
            if (values.length() > 0) {
                whereTheTypeAllows(() -> summary.describe(values));
            }
        }
        return summary.lines;
    }

    private void describe(ChunkedArray values) {
        try (StructArray counted = Compute.valueCounts(values);
                Array stored = counted.field("values");
                Array distinct = Compute.dictionaryDecode(stored);
                Int64Array counts = (Int64Array) counted.field("counts")) {
            add("distinct", Previews.grouped(distinct.length()));
            whereTheTypeAllows(() ->
                    add("range", end(distinct, SortOrder.ASCENDING) + " to " + end(distinct, SortOrder.DESCENDING)));
            whereTheTypeAllows(() -> add("mean", mean(values)));
            if (Histogram.suits(distinct.type()) && distinct.length() > COMMONEST_SHOWN) {
                add("histogram", Histogram.of(values, distinct.type()));
            } else {
                addCommonest(distinct, counts, values);
            }
        }
    }

    private void addCommonest(Array distinct, Int64Array counts, ChunkedArray values) {
        try (UInt64Array commonest = Compute.selectK(counts, COMMONEST_SHOWN, SortOrder.DESCENDING)) {
            for (long rank = 0; rank < commonest.length(); rank++) {
                long row = commonest.getLong(rank);
                long count = counts.getLong(row);
                String share =
                        "%s %5s  ".formatted(Histogram.bar((double) count / values.length()), percent(count, values));
                add(rank == 0 ? "commonest" : "", share + shown(distinct, row));
            }
        }
    }

    private void add(String label, String figure) {
        lines.add("  %-10s %s".formatted(label, figure));
    }

    private static String mean(ChunkedArray values) {
        try {
            return Previews.of(Compute.mean(values));
        } catch (ValueException _) {
            // Some writers store decimals with more digits than they declare.
            return "does not fit the type; see validate --strict";
        }
    }

    /// A scalar could not hold a time beyond the years of `java.time`.
    private static String end(Array values, SortOrder order) {
        try (Array first = Compute.topK(values, 1, order)) {
            return shown(first, 0);
        }
    }

    private static String shown(Array values, long row) {
        try (Scope scope = Scope.open()) {
            return ValueFormats.literals(scope.pin(values)).text(row, Grid.greatestWidth(values.type()));
        }
    }

    /// Never rounds a few to none, or most to all.
    private static String percent(long count, Column all) {
        long percent = Math.round(100.0 * count / all.length());
        return percent == 0 ? "<1%" : percent == 100 && count < all.length() ? ">99%" : percent + "%";
    }

    private static void whereTheTypeAllows(Runnable figure) {
        try {
            figure.run();
        } catch (TypeException _) {
            // The functions know best which types they take.
        }
    }
}
