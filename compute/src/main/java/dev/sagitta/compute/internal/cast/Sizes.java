package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DataType;
import java.util.List;

/// Checks strings and lists that are to have one size.
final class Sizes {
    private Sizes() {}

    /// Refuses a valid row of another size, and returns whether the null rows have this size too.
    static boolean require(ArrayData data, long size, String noun, DataType to, long firstRow) {
        Buffer offsets = data.rows(0);
        int width = data.layout().width();
        List<Boolean> even = Pieces.of(data.length()).map(piece -> {
            long differs = 0;
            for (long row = piece.from(), end = piece.to(); row < end; row++) {
                differs |= offsets.getSigned(row + 1, width) - offsets.getSigned(row, width) - size;
            }
            for (long row = piece.from(); differs != 0 && row < piece.to(); row++) {
                if (data.size(row) != size && data.isValid(row)) {
                    throw Cast.failure(
                            data, row, firstRow, "has " + data.size(row) + " " + noun + ", so it is no " + to);
                }
            }
            return differs == 0;
        });
        return !even.contains(false);
    }
}
