package dev.sagitta.compute.internal.select;

import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.BitWriter;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Ranges;
import dev.sagitta.core.internal.data.TruthTable;
import dev.sagitta.core.internal.data.Views;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/// The rows in which a boolean array is true.
final class Mask extends Selection {
    private static final Shape<Integer, FilterLoop> SCALAR =
            new Shape<>(MethodHandles.lookup(), "ScalarFilter", FilterLoop.class);
    private static final Shape<Integer, FilterLoop> VECTOR =
            new Shape<>(MethodHandles.lookup(), "VectorFilter", FilterLoop.class);

    // In whole words from bit 0, which loops read with the fewest instructions.
    private final Buffer words;
    private final Bitmap keep;
    private final long rows;
    private final Pieces pieces;
    private final long[] starts;

    Mask(ArrayData booleans, Scope scope) {
        rows = booleans.length();
        words = scope.allocateBits(rows);
        keep = new Bitmap(words, 0);
        pieces = Pieces.of(rows);
        Bitmap valid = booleans.validity() == null ? booleans.bits() : booleans.valid();
        starts = pieces.starts(piece -> {
            TruthTable.AND.apply(
                    booleans.bits().from(piece.from()),
                    valid.from(piece.from()),
                    piece.length(),
                    wordsOf(words, piece));
            return keep.count(piece.from(), piece.to());
        });
    }

    static FilterLoop scalarTwin(int width) {
        return SCALAR.of(width);
    }

    @Override
    long length() {
        return starts[pieces.count()];
    }

    @Override
    boolean addsNulls() {
        return false;
    }

    @Override
    Buffer positions(Scope scope) {
        Buffer positions = scope.allocate(length(), Long.BYTES);
        pieces.forEach(piece -> {
            long at = starts[piece.index()];
            for (long first = piece.from(); first < piece.to(); first += Long.SIZE) {
                for (long bits = words.getLong(first >>> 6); bits != 0; bits &= bits - 1) {
                    positions.setLong(at++, first + Long.numberOfTrailingZeros(bits));
                }
            }
        });
        return positions;
    }

    @Override
    ArrayData apply(ArrayData data, Scope scope) {
        return length() == rows ? data : super.apply(data, scope);
    }

    @Override
    Buffer values(Buffer values, int width, Scope scope) {
        Buffer out = scope.allocate(length(), width);
        // Many processors that compress lanes of 32 and 64 bits cannot compress narrower ones.
        boolean vectors = (width == Integer.BYTES || width == Long.BYTES || width == Views.WIDTH)
                && Lanes.useMasks(Lane.signed(Long.BYTES));
        FilterLoop loop = (vectors ? VECTOR : SCALAR).of(width);
        pieces.forEach(piece -> {
            long start = starts[piece.index()];
            Buffer own = out.slice(start * width, (starts[piece.index() + 1] - start) * width);
            loop.run(values, words, piece.from(), piece.to(), own);
        });
        return out;
    }

    @Override
    Buffer bits(Bitmap bits, Scope scope) {
        try (Scope scratch = Scope.open()) {
            // Pieces end inside words, so each is packed where it stands and they are joined afterwards.
            Buffer packed = scratch.allocateBits(rows);
            pieces.forEach(piece -> {
                TruthTable.AND.apply(
                        bits.from(piece.from()), keep.from(piece.from()), piece.length(), wordsOf(packed, piece));
                compress(wordsOf(packed, piece), wordsOf(words, piece));
            });
            BitWriter out = new BitWriter(scope.allocateBits(length()));
            for (int piece = 0; piece < pieces.count(); piece++) {
                out.append(new Bitmap(packed, (long) piece * Pieces.ROWS), 0, starts[piece + 1] - starts[piece]);
            }
            return out.finish();
        }
    }

    @Override
    @Nullable
    Buffer validity(Bitmap valid, Scope scope) {
        return valid.isAllSet() ? null : bits(valid, scope);
    }

    @Override
    void addTo(Ranges ranges) {
        for (long row = keep.next(true, 0, rows), end; row < rows; row = keep.next(true, end, rows)) {
            end = keep.next(false, row, rows);
            ranges.add(0, row, end - row);
        }
    }

    private static Buffer wordsOf(Buffer bitmap, Pieces.Piece piece) {
        return bitmap.slice(piece.from() / Byte.SIZE, Math.ceilDiv(piece.length(), Long.SIZE) * Long.BYTES);
    }

    /// In place. A [BitWriter] would branch on whether a word is full, which a random mask makes a coin toss.
    private static void compress(Buffer bits, Buffer keep) {
        long pending = 0;
        long count = 0;
        for (long word = 0; word < keep.size() / Long.BYTES; word++) {
            long kept = keep.getLong(word);
            long chosen = Long.compress(bits.getLong(word), kept);
            long next = count + Long.bitCount(kept);
            pending |= chosen << count;
            bits.setLong(count >>> 6, pending);
            long full = (count >>> 6) - (next >>> 6);
            pending = (pending & ~full) | (chosen >>> 1 >>> ~count & full);
            count = next;
        }
        if (count % Long.SIZE != 0) {
            bits.setLong(count >>> 6, pending);
        }
    }
}
