package dev.sagitta.cli;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Equality;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.core.internal.text.ValueFormats;
import dev.sagitta.core.internal.text.Widths;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// Finds how two streams differ, in one pass and however each is cut into batches. Metadata plays no part.
final class Comparison {
    private static final int WIDEST_VALUE = 60;
    private static final int SHARED_CONTEXT = 15;

    private final Side left;
    private final Side right;
    private final long limit;
    private final List<Pair> pairs = new ArrayList<>();
    private final List<String> findings = new ArrayList<>();
    private long differingRows;

    /// The positions of a column that both sides have with the same type.
    private record Pair(int left, int right) {}

    /// The rows of one stream that are not yet compared.
    private static final class Side {
        final String name;
        final Schema schema;
        private final Iterator<RecordBatch> batches;
        private @Nullable RecordBatch batch;
        private long unread;
        long rowsTaken;

        Side(String name, BatchStream stream) {
            this.name = Escapes.visible(name);
            this.schema = stream.schema();
            this.batches = stream.iterator();
        }

        /// How many rows can be taken at once; none at the end.
        long available() {
            while (unread == 0 && batches.hasNext()) {
                batch = batches.next();
                unread = batch.rowCount();
            }
            return unread;
        }

        ArrayData take(long count, Scope scope) {
            ArrayData rows = scope.pin(requireNonNull(batch));
            ArrayData taken = rows.slice(rows.length() - unread, count);
            unread -= count;
            rowsTaken += count;
            return taken;
        }

        long countAll() {
            for (; available() > 0; unread = 0) {
                rowsTaken += unread;
            }
            return rowsTaken;
        }
    }

    private Comparison(Side left, Side right, long limit) {
        this.left = left;
        this.right = right;
        this.limit = limit;
    }

    /// One line for each difference, among the rows up to `limit` that differ.
    static List<String> of(String leftName, BatchStream left, String rightName, BatchStream right, long limit) {
        Comparison comparison = new Comparison(new Side(leftName, left), new Side(rightName, right), limit);
        comparison.compareSchemas();
        comparison.compareRows();
        return comparison.findings;
    }

    /// Columns pair up by name, and those that share a name in their order.
    private void compareSchemas() {
        Map<String, Deque<Integer>> unpaired = new LinkedHashMap<>();
        for (int i = 0; i < right.schema.size(); i++) {
            unpaired.computeIfAbsent(right.schema.field(i).name(), _ -> new ArrayDeque<>())
                    .add(i);
        }
        int previous = -1;
        boolean inOrder = true;
        for (int i = 0; i < left.schema.size(); i++) {
            Field field = left.schema.field(i);
            Integer other =
                    unpaired.getOrDefault(field.name(), new ArrayDeque<>()).poll();
            if (other == null) {
                findings.add(column(field) + ": only in " + left.name);
            } else {
                compareFields(new Pair(i, other));
                inOrder &= other > previous;
                previous = other;
            }
        }
        unpaired.values().stream()
                .flatMap(Deque::stream)
                .forEach(i -> findings.add(column(right.schema.field(i)) + ": only in " + right.name));
        if (!inOrder) {
            findings.add("the columns are in a different order");
        }
    }

    private void compareFields(Pair pair) {
        Field a = left.schema.field(pair.left);
        Field b = right.schema.field(pair.right);
        boolean sameType = a.type().matches(b.type());
        if (sameType) {
            pairs.add(pair);
        }
        if (!sameType || a.nullable() != b.nullable()) {
            findings.add(column(a) + ": " + bothSides(describe(a), describe(b)));
        }
    }

    private void compareRows() {
        for (long count; differingRows <= limit && (count = Math.min(left.available(), right.available())) > 0; ) {
            try (Scope scope = Scope.open()) {
                long firstRow = left.rowsTaken;
                compare(left.take(count, scope), right.take(count, scope), firstRow);
            }
        }
        if (differingRows > limit) {
            findings.add(limit == 0 ? "rows differ" : "more rows differ");
        }
        if (left.countAll() != right.countAll()) {
            findings.add("rows: " + bothSides(Previews.grouped(left.rowsTaken), Previews.grouped(right.rowsTaken)));
        }
    }

    private void compare(ArrayData a, ArrayData b, long firstRow) {
        long[] next = new long[pairs.size()];
        Parallel.forEach(next.length, i -> next[i] = nextDifference(a, b, pairs.get(i), 0));
        for (long row; (row = LongStream.of(next).min().orElse(a.length())) < a.length() && differingRows++ < limit; ) {
            for (int i = 0; i < next.length; i++) {
                if (next[i] == row) {
                    Pair pair = pairs.get(i);
                    findings.add("row " + (firstRow + row) + ", " + column(left.schema.field(pair.left)) + ": "
                            + values(a.field(pair.left), b.field(pair.right), row));
                    next[i] = nextDifference(a, b, pair, row + 1);
                }
            }
        }
    }

    /// The first row from `from` on at which a column differs, or else the number of rows.
    private static long nextDifference(ArrayData a, ArrayData b, Pair pair, long from) {
        long count = a.length() - from;
        long found = Equality.firstDifference(
                Chunks.of(a.field(pair.left).slice(from, count)),
                Chunks.of(b.field(pair.right).slice(from, count)),
                count);
        return found < 0 ? a.length() : from + found;
    }

    /// Long values are shown from shortly before the place where they part.
    private String values(ArrayData a, ArrayData b, long row) {
        String first = ValueFormats.literals(a).text(row, 1 << 20);
        String second = ValueFormats.literals(b).text(row, 1 << 20);
        int shared = Arrays.mismatch(first.toCharArray(), second.toCharArray());
        int from = shared < WIDEST_VALUE - SHARED_CONTEXT ? 0 : first.offsetByCodePoints(shared, -SHARED_CONTEXT);
        String lead = from == 0 ? "" : "...";
        return bothSides(
                Widths.cut(lead + first.substring(from), WIDEST_VALUE),
                Widths.cut(lead + second.substring(from), WIDEST_VALUE));
    }

    private String bothSides(String a, String b) {
        return a + " in " + left.name + ", but " + b + " in " + right.name;
    }

    private static String describe(Field field) {
        String parameters = field.type() instanceof ExtensionType extension ? " " + extension.metadata() : "";
        return Escapes.visible((field.type() + parameters).stripTrailing()) + (field.nullable() ? "" : " not null");
    }

    private static String column(Field field) {
        return "column " + Escapes.quoted(field.name());
    }
}
