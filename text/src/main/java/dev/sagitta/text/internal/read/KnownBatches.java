package dev.sagitta.text.internal.read;

import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.core.internal.loop.Pipeline;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.text.internal.input.Input;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The batches of extents that have been surveyed.
final class KnownBatches extends BatchStream {
    private final Shaping shaping;
    private final Origin origin;
    private final Iterator<Extent> extents;
    private final Scope scope = Scope.lasting();
    private final Pipeline<Piece> pieces;

    KnownBatches(Input input, List<Extent> extents, Piece.Recipe recipe, Shaping shaping, Origin origin) {
        super(shaping.schema());
        this.shaping = shaping;
        this.origin = origin;
        this.extents = extents.iterator();
        try {
            this.pieces = Pass.again(input.open(scope), extents, recipe);
        } catch (SagittaException e) {
            scope.close();
            throw origin.blame(e);
        }
    }

    @Override
    protected @Nullable RecordBatch read() {
        try (Piece piece = pieces.next()) {
            if (piece == null) {
                return null;
            }
            Extent extent = extents.next();
            extent.requireSame(piece);
            return shaping.batch(piece.values(), extent.keptRows, extent.firstLine);
        } catch (SagittaException e) {
            throw origin.blame(e);
        }
    }

    @Override
    protected void release() {
        try (scope) {
            pieces.close();
        }
    }
}
