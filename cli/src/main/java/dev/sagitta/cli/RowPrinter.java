package dev.sagitta.cli;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.text.Cells;
import dev.sagitta.core.internal.text.Grid;
import dev.sagitta.core.internal.text.ValueFormat;
import dev.sagitta.core.internal.text.ValueFormats;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.type.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Prints the rows of batches as one table, in bounded memory and on all threads.
///
/// The first rows are held back to choose the widths of the columns, which after that only grow.
final class RowPrinter implements AutoCloseable {
    // A fixed number, so that the output does not depend on the number of threads.
    private static final int PIECES = 16;
    private static final int PIECE_BYTES = 1 << 17;
    private static final int PIECE_CELLS = 1 << 14;
    private static final int ROWS_HELD_BACK = 1000;

    private final Console console;
    private final Grid grid;

    private final List<Cells> waiting = new ArrayList<>();
    private long waitingRows;
    private long waitingBytes;
    private boolean started;
    // Small until the size of a row is known.
    private int pieceRows = 1;

    RowPrinter(Schema schema, boolean whole, Console console) {
        this.console = console;
        this.grid = new Grid(schema.fields(), whole);
    }

    void add(RecordBatch batch) {
        long count = batch.rowCount();
        try (Scope scope = Scope.open()) {
            ArrayData rows = scope.pin(batch);
            ValueFormat[] columns = new ValueFormat[batch.columnCount()];
            Arrays.setAll(columns, column -> ValueFormats.cells(rows.field(column)));
            for (long from = 0; from < count && columns.length > 0; ) {
                long to = from + Math.min(count - from, (long) PIECES * pieceRows);
                format(columns, from, to);
                from = to;
                if (waitingRows >= ROWS_HELD_BACK || waitingBytes >= PIECES * PIECE_BYTES) {
                    flush();
                }
            }
        }
    }

    /// Prints the rows that are held back.
    void flush() {
        List<Cells> pieces = List.copyOf(waiting);
        waiting.clear();
        waitingRows = 0;
        waitingBytes = 0;
        pieces.forEach(grid::fit);
        if (!started) {
            started = true;
            console.write(grid.header());
        }
        if (pieces.size() == 1) {
            console.write(grid.lines(pieces.getFirst()));
        } else {
            Parallel.map(pieces.size(), piece -> grid.lines(pieces.get(piece))).forEach(console::write);
        }
    }

    @Override
    public void close() {
        flush();
    }

    private void format(ValueFormat[] columns, long from, long to) {
        // A few rows are not worth starting threads for.
        int step = Math.max(pieceRows, PIECES);
        List<Cells> pieces = Parallel.map(Parallel.pieceCount(to - from, step), piece -> {
            long first = from + (long) piece * step;
            return cells(columns, first, (int) Math.min(step, to - first));
        });
        long bytes = 0;
        for (Cells piece : pieces) {
            bytes += piece.text().size();
        }
        waiting.addAll(pieces);
        waitingRows += to - from;
        waitingBytes += bytes;
        pieceRows = Math.clamp(PIECE_BYTES * (to - from) / bytes, 1, Math.ceilDiv(PIECE_CELLS, columns.length));
    }

    private Cells cells(ValueFormat[] columns, long first, int count) {
        Cells cells = grid.cells(count);
        for (long row = first; row < first + count; row++) {
            for (ValueFormat column : columns) {
                cells.add(column, row);
            }
        }
        return cells;
    }
}
