package dev.sagitta.text.internal.read;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.text.internal.infer.Outline;
import dev.sagitta.text.internal.infer.Tally;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A run of whole rows in a file, and what was found in it.
final class Extent implements AutoCloseable {
    final long start;
    final long end;
    final boolean last;
    final long firstLine;
    final int emptyTail;

    final long rows;

    /// Without the empty ones at the end of the file.
    long keptRows;

    Outline.Fields outline;
    Map<String, List<Tally>> tallies;

    private final long firstColumn;
    private @Nullable Scope scope;
    private @Nullable ArrayData values;

    Extent(Piece piece, long firstLine, long firstColumn) {
        this.firstColumn = firstColumn;
        this.start = piece.block.start;
        this.end = start + Math.min(piece.consumed, piece.block.size);
        this.last = piece.block.last;
        this.firstLine = firstLine;
        this.emptyTail = piece.emptyTail;
        this.rows = piece.values().length();
        this.keptRows = rows;
        this.outline = piece.outline();
        this.tallies = piece.tallies;
    }

    /// Returns how many rows that were.
    static long dropEmptyTail(List<Extent> all) {
        long dropped = 0;
        for (Extent extent : all.reversed()) {
            extent.keptRows -= extent.emptyTail;
            dropped += extent.emptyTail;
            if (extent.keptRows > 0) {
                break;
            }
        }
        return dropped;
    }

    /// Throws the failure of a piece of just these bytes, if it has one.
    void requireSame(Piece piece) {
        piece.check(firstLine, firstColumn);
        if (piece.values().length() != rows) {
            throw new InvalidDataException("the file changed while it was read");
        }
    }

    /// Takes what a piece of just these rows found, and perhaps its values.
    void update(Piece piece, boolean keepsValues) {
        outline = piece.outline();
        tallies = piece.tallies;
        if (keepsValues) {
            close();
            scope = Scope.open();
            values = scope.hold(piece.values());
        }
    }

    ArrayData values() {
        return requireNonNull(values);
    }

    @Override
    public void close() {
        if (scope != null) {
            scope.close();
        }
    }
}
