package dev.sagitta.compute.internal.select;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Nulls;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.Types;
import java.util.List;

/// Replaces nulls with the nearest value before them or after them, across chunks.
final class Filling {
    private Filling() {}

    static Chunks fill(Chunks values, boolean forward, Scope scope) {
        if (values.arrays().stream().allMatch(chunk -> Nulls.count(chunk) == 0)) {
            return values;
        }
        try (Scope scratch = Scope.open()) {
            long length = values.length();
            Bitmap valid = Selecting.valid(values, scratch).combine(scratch).bits();
            Pieces pieces = Pieces.of(length);
            long[] carried = carried(valid, pieces, forward);
            Buffer sources = scratch.allocate(length, Long.BYTES);
            pieces.forEach(piece -> point(valid, piece, forward, carried[piece.index()], sources));
            return Selecting.take(values, Chunks.of(ArrayData.of(Types.int64(), length, null, sources)), scope);
        }
    }

    /// For each piece, the valid row that reaches into it. Where there is none, the outermost row, which is null.
    private static long[] carried(Bitmap valid, Pieces pieces, boolean forward) {
        List<Pieces.Piece> inOrder = pieces.map(piece -> piece);
        long[] carried = new long[pieces.count()];
        long source = forward ? 0 : inOrder.getLast().to() - 1;
        for (Pieces.Piece piece : forward ? inOrder : inOrder.reversed()) {
            carried[piece.index()] = source;
            long first = valid.next(true, piece.from(), piece.to());
            if (first < piece.to()) {
                source = forward ? piece.to() - 1 : first;
                while (!valid.get(source)) {
                    source--;
                }
            }
        }
        return carried;
    }

    /// Each row finds its source in its own word of bits, so that no row waits for the one before.
    private static void point(Bitmap valid, Pieces.Piece piece, boolean forward, long carried, Buffer sources) {
        long source = carried;
        long words = Math.ceilDiv(piece.length(), Long.SIZE);
        for (long word = 0; word < words; word++) {
            long first = piece.from() + (forward ? word : words - 1 - word) * Long.SIZE;
            long bits = valid.word(first, piece.to());
            int count = (int) Math.min(Long.SIZE, piece.to() - first);
            for (int bit = 0; bit < count; bit++) {
                long distance =
                        forward ? Long.numberOfLeadingZeros(bits << ~bit) : Long.numberOfTrailingZeros(bits >>> bit);
                long near = first + bit + (forward ? -distance : distance);
                sources.setLong(first + bit, near ^ ((near ^ source) & -(distance >>> 6)));
            }
            source = sources.getLong(forward ? first + count - 1 : first);
        }
    }
}
