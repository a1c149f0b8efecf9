package dev.sagitta.compute.internal.select;

import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.run.Strides;
import dev.sagitta.compute.internal.run.VectorCopy;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.internal.check.IntegerScan;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Ranges;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.lang.invoke.MethodHandles;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/// The rows that an integer array names, in its order. A null index gives a null.
final class Indices extends Selection {
    private static final Shape<TakeLoop.Spec, TakeLoop> LOOP =
            new Shape<>(MethodHandles.lookup(), "ScalarTake", TakeLoop.class);

    private static final long CACHED_BYTES = 512 << 10;
    private static final int CACHE_LINE = 64;

    private final ArrayData indices;
    private final Lane lane;
    private final long bound;
    private final long firstRow;
    private final Pieces pieces;

    /// `bound` is the number of rows to choose from; `firstRow` is where these indices start in the user's column.
    Indices(ArrayData indices, long bound, long firstRow) {
        this.indices = indices;
        this.lane = Lanes.of(indices.type());
        this.bound = bound;
        this.firstRow = firstRow;
        this.pieces = Pieces.of(indices.length());
    }

    @Override
    long length() {
        return indices.length();
    }

    @Override
    boolean addsNulls() {
        return indices.validity() != null;
    }

    @Override
    Buffer positions(Scope scope) {
        Buffer values = indices.rows(0);
        Buffer positions = scope.allocate(length(), Long.BYTES);
        pieces.forEach(piece -> {
            for (long row = piece.from(); row < piece.to(); row++) {
                positions.setLong(row, checked(values, row));
            }
        });
        return positions;
    }

    @Override
    Buffer values(Buffer values, int width, Scope scope) {
        Buffer out = scope.allocate(length(), width);
        TakeLoop loop = LOOP.of(new TakeLoop.Spec(
                lane,
                width,
                width == VectorCopy.NARROW && ExecutionContext.current().simd()));
        if (values.size() <= CACHED_BYTES && length() >= bound / 2 && out.size() > 0) {
            // Stored, and at once overwritten, so that the JIT keeps the loads.
            out.setByte(0, touch(values));
        }
        pieces.forEach(
                piece -> check(loop.values(values, bound, isInRange(piece), indices, piece.from(), piece.to(), out)));
        return out;
    }

    @Override
    Buffer bits(Bitmap bits, Scope scope) {
        Buffer out = scope.allocateBits(length());
        TakeLoop loop = LOOP.of(new TakeLoop.Spec(lane, 0, false));
        pieces.forEach(piece -> check(loop.bits(bits, bound, indices, piece.from(), piece.to(), out)));
        return out;
    }

    @Override
    @Nullable
    Buffer validity(Bitmap valid, Scope scope) {
        return valid.isAllSet() ? indices.valid().rebased(length(), scope) : bits(valid, scope);
    }

    @Override
    ArrayData apply(ArrayData data, Scope scope) {
        // The loops check each index that they follow, and an empty struct has none to run.
        if (data.layout().kind() == Layout.Kind.STRUCT && data.children().isEmpty()) {
            bits(Bitmap.ALL_SET, scope);
        }
        return super.apply(data, scope);
    }

    @Override
    void addTo(Ranges ranges) {
        forEach(ranges, index -> ranges.add(0, index, 1));
    }

    /// Adds the rows as ranges whose sources are the chunks.
    void addTo(Ranges ranges, Chunks chunks) {
        forEach(ranges, index -> {
            int chunk = chunks.chunkOf(index);
            ranges.add(chunk, index - chunks.start(chunk), 1);
        });
    }

    private void forEach(Ranges nulls, LongConsumer valid) {
        Buffer values = indices.rows(0);
        for (long row = 0; row < length(); row++) {
            if (indices.isValid(row)) {
                valid.accept(checked(values, row));
            } else {
                nulls.addNulls(1);
            }
        }
    }

    private boolean isInRange(Pieces.Piece piece) {
        IntegerScan scan = IntegerScan.of(lane.width(), piece.length());
        long greatest = Math.min(bound - 1, lane.greatest() & Long.MAX_VALUE);
        Buffer own = indices.rows(0).from(piece.from() * lane.width());
        return bound > 0
                && Strides.firstFailure(
                                scan, piece.length(), (from, to) -> scan.allAtMost(own, from, to, greatest) ? -1 : from)
                        < 0;
    }

    /// Brings values into cache from front to back, which is much faster than the copy's misses would.
    private static byte touch(Buffer values) {
        byte seen = 0;
        for (long at = 0; at < values.size(); at += CACHE_LINE) {
            seen ^= values.getByte(at);
        }
        return seen;
    }

    private long checked(Buffer values, long row) {
        long index = lane.read(values, row);
        check(index < 0 || index >= bound ? row : TakeLoop.DONE);
        return index;
    }

    private void check(long failedRow) {
        if (failedRow != TakeLoop.DONE) {
            throw Failures.indexOutside(indices, failedRow, bound).at("row " + (firstRow + failedRow));
        }
    }
}
