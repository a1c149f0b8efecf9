package dev.sagitta.parquet.internal.read;

import dev.sagitta.compute.Expression;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Cuts;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.data.Ranges;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.loop.Task;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.internal.format.RowGroup;
import dev.sagitta.parquet.internal.schema.Node;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.type.Metadata;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads one row group as batches of about some size, and leaves out what it can of the rows that fail conditions.
final class RowGroupReader implements Task<RecordBatch> {
    private static final long LEAST_LIMIT = 4 << 20;
    private static final long MOST_LIMIT = 1 << 30;
    private static final int SHRINKING = 4;
    /// After a batch in which the screen saved little, so many are read without it.
    private static final int UNSCREENED_BATCHES = 3;

    private final FileReader file;
    private final int index;
    private final List<Expression> conditions;
    private final long batchBytes;
    private final long batchRows;
    private final List<Node> tested;
    private final List<Node> others;
    private final Scope held = Scope.lasting();
    private @Nullable Readers readers;
    private RowRanges left = RowRanges.all(0);
    private long step;
    private int unscreened;

    private record Readers(ColumnsReader tested, ColumnsReader others, Screen screen) implements AutoCloseable {
        @Override
        public void close() {
            try (tested;
                    others) {
                screen.close();
            }
        }
    }

    /// It keeps the file open, and does nothing else until the first batch is asked for.
    RowGroupReader(FileReader file, int index, List<Expression> conditions, long batchBytes, long batchRows) {
        this.file = held.hold(file);
        this.index = index;
        this.conditions = conditions;
        this.batchBytes = batchBytes;
        this.batchRows = batchRows;
        this.tested = file.columnsOf(conditions);
        this.others = file.columns().stream()
                .filter(column -> !tested.contains(column))
                .toList();
    }

    @Override
    public @Nullable RecordBatch next() {
        try {
            Readers open = readers == null ? start() : readers;
            while (left.count() > 0) {
                RowRanges ranges = left.slice(0, step);
                try (Scope scratch = Scope.open()) {
                    ArrayData rows = read(open, ranges, scratch);
                    left = left.slice(step, Long.MAX_VALUE - step);
                    if (rows != null) {
                        step = Cuts.bytes(rows) < (double) batchBytes / SHRINKING && rows.length() == step
                                ? Math.min(batchRows, 2 * step)
                                : step;
                        return Handles.batch(file.schema(), Metadata.EMPTY, rows);
                    }
                } catch (Oversize _) {
                    open.tested.close();
                    open.others.close();
                    step = Math.max(1, ranges.rows() / SHRINKING);
                }
            }
            return null;
        } catch (SagittaException e) {
            throw file.origin().blame(e.at("row group " + index));
        }
    }

    @Override
    public void close() {
        try (held;
                Readers _ = readers) {
            left = RowRanges.all(0);
        }
    }

    private Readers start() {
        RowGroup group = file.footer().groups().get(index);
        Readers open =
                new Readers(file.reader(tested, group), file.reader(others, group), new Screen(tested, conditions));
        readers = open;
        BitSet possible = conditions.isEmpty() ? null : file.pruning().rows(group, conditions);
        left = possible == null ? RowRanges.all(group.rows()) : RowRanges.of(possible);
        if (left.count() > 0 && open.screen.rulesOut(open.tested)) {
            left = RowRanges.all(0);
        }
        double bytes = open.tested.bytes() + open.others.bytes();
        step = Math.min(batchRows, Cuts.rowsPerPiece(group.rows(), Math.max(1, bytes), batchBytes));
        return open;
    }

    /// Null if no row passes.
    private @Nullable ArrayData read(Readers open, RowRanges ranges, Scope scope) {
        long mostBytes = Math.clamp(2 * Math.min(batchBytes, MOST_LIMIT), LEAST_LIMIT, MOST_LIMIT);
        List<ArrayData> first = open.tested.read(ranges, mostBytes, scope);
        RowRanges wanted = ranges;
        if (!tested.isEmpty() && !others.isEmpty() && unscreened-- <= 0) {
            RowRanges near = open.screen.near(first, ranges.rows());
            if (near.count() == 0) {
                return null;
            }
            if (near.rows() <= ranges.rows() / 2) {
                wanted = ranges.at(near);
                first = first.stream().map(column -> copy(column, near, scope)).toList();
            }
            unscreened = near.rows() <= ranges.rows() / 2 ? 0 : UNSCREENED_BATCHES;
        }
        Iterator<ArrayData> rest = open.others.read(wanted, mostBytes, scope).iterator();
        List<ArrayData> columns = new ArrayList<>();
        for (Node column : file.columns()) {
            columns.add(tested.contains(column) ? first.get(tested.indexOf(column)) : rest.next());
        }
        return Structs.of(file.rowType(), wanted.rows(), columns);
    }

    private static ArrayData copy(ArrayData column, RowRanges rows, Scope scope) {
        try (Ranges ranges = new Ranges()) {
            for (int range = 0; range < rows.count(); range++) {
                ranges.add(0, rows.from(range), rows.to(range) - rows.from(range));
            }
            return Gather.copy(column.type(), List.of(column), ranges, scope);
        }
    }
}
