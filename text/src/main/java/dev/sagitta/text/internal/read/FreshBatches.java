package dev.sagitta.text.internal.read;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.text.internal.input.Input;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/// The batches of a stream that cannot be read twice, in the outline that its start gave.
final class FreshBatches extends BatchStream {
    static final String MISFIT = ". The types come from the stream's first 8 MiB, and batches have gone out;"
            + " set the column's type, or read from a file";

    private final Survey survey;
    private final Shaping shaping;
    private final Origin origin;
    private final LongConsumer dropped;
    private final boolean keepsEmptyRows;
    private final Scope scope = Scope.lasting();
    private final Pass pass;
    private @Nullable Piece waiting;
    // Empty rows count only if data follows them.
    private long emptyRows;

    /// `dropped` hears how many empty rows there were at the end.
    FreshBatches(
            Input input, Survey survey, Shaping shaping, Origin origin, boolean keepsEmptyRows, LongConsumer dropped) {
        super(shaping.schema());
        this.survey = survey;
        this.shaping = shaping;
        this.origin = origin;
        this.keepsEmptyRows = keepsEmptyRows;
        this.dropped = dropped;
        List<String> all = List.copyOf(survey.outline().fields().keySet());
        this.pass = survey.pass(input.open(scope), survey.fixedRecipe(all, MISFIT), true);
    }

    @Override
    protected @Nullable RecordBatch read() {
        try {
            while (waiting != null || advance()) {
                Piece piece = requireNonNull(waiting);
                int emptyTail = keepsEmptyRows ? 0 : piece.emptyTail;
                long rows = piece.values().length() - emptyTail;
                if (rows > 0 && emptyRows > 0) {
                    long count = Math.min(emptyRows, Pieces.ROWS);
                    emptyRows -= count;
                    return shaping.batch(Structs.of(Types.struct(), count, List.of()), count, pass.line());
                }
                try (piece) {
                    waiting = null;
                    emptyRows += emptyTail;
                    if (rows > 0) {
                        return shaping.batch(piece.values(), rows, pass.line());
                    }
                }
            }
            dropped.accept(emptyRows);
            return null;
        } catch (SagittaException e) {
            throw origin.blame(e);
        }
    }

    @Override
    protected void release() {
        try (scope;
                Piece _ = waiting) {
            pass.close();
        }
    }

    private boolean advance() {
        waiting = pass.next();
        if (waiting != null) {
            survey.handOverBadRows(waiting, pass.line());
        }
        return waiting != null;
    }
}
