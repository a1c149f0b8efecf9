package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.memory.Scope;
import java.util.List;

/// Reduces each piece of a column on its own, so that the caller can merge the parts in order.
final class Reduction {
    private Reduction() {}

    @FunctionalInterface
    interface Step<P> {
        /// `rows` is never encoded. It and `scratch` last only for this call.
        P reduce(ArrayData rows, Scope scratch);
    }

    static <P> List<P> parts(Chunks column, Step<P> step) {
        return Pieces.of(column.arrays(), Pieces.rowsOf(column.type())).map(piece -> {
            try (Scope scratch = Scope.open()) {
                ArrayData rows = column.get(piece.chunk()).slice(piece.from(), piece.length());
                return step.reduce(Decoding.decode(rows, scratch), scratch);
            }
        });
    }
}
