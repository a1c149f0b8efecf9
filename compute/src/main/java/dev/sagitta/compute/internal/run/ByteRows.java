package dev.sagitta.compute.internal.run;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Views;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import org.jspecify.annotations.Nullable;

/// Strings, binaries or values of fixed width, as spans that follow each other in one buffer.
///
/// @param offsets one more than there are rows, or null where every row has `width` bytes
/// @param width the bytes of an offset, or else of a value
public record ByteRows(@Nullable Buffer offsets, int width, Buffer data) {
    /// Views are copied, into memory that `scope` holds.
    public static ByteRows of(ArrayData rows, Scope scope) {
        return switch (rows.layout().kind()) {
            case BINARY -> new ByteRows(rows.rows(0), rows.layout().width(), rows.buffer(1));
            case VIEW -> copy(Chunks.of(rows), scope);
            default -> new ByteRows(null, rows.layout().width(), rows.rows(0));
        };
    }

    /// Several chunks are copied too, and may have more bytes together than their own offsets could count.
    public static ByteRows of(Chunks column, Scope scope) {
        boolean fixed = Layout.of(column.type()).kind() == Layout.Kind.FIXED;
        return column.count() <= 1 || fixed ? of(column.combine(scope), scope) : copy(column, scope);
    }

    /// Where a row starts; for the number of rows, where the last one ends.
    public long start(long row) {
        if (offsets == null) {
            return row * width;
        }
        return width == Integer.BYTES ? offsets.getInt(row) : offsets.getLong(row);
    }

    /// The [#start] of `count` rows and of the one after them.
    public void starts(long from, int count, long[] out) {
        if (offsets == null) {
            for (int i = 0; i <= count; i++) {
                out[i] = (from + i) * width;
            }
        } else if (width == Long.BYTES) {
            offsets.getLongs(from, out, 0, count + 1);
        } else {
            Buffer block = offsets.slice(from * Integer.BYTES, (count + 1L) * Integer.BYTES);
            for (int i = 0; i <= count; i++) {
                out[i] = block.getInt(i);
            }
        }
    }

    private static ByteRows copy(Chunks column, Scope scope) {
        Pieces pieces = Pieces.of(column.arrays(), Pieces.ROWS);
        long[] landings = pieces.starts(piece -> bytesIn(column.get(piece.chunk()), piece));
        Buffer offsets = scope.allocate(column.length() + 1, Long.BYTES);
        Buffer data = scope.allocate(landings[pieces.count()]);
        offsets.setLong(0, 0);
        pieces.forEach(piece -> {
            ArrayData rows = column.get(piece.chunk()).slice(piece.from(), piece.length());
            Buffer ends = offsets.from((column.start(piece.chunk()) + piece.from() + 1) * Long.BYTES);
            if (rows.layout().kind() == Layout.Kind.VIEW) {
                copyViews(rows, data.slice(0, landings[piece.index() + 1]), landings[piece.index()], ends);
            } else {
                copySpans(rows, data, landings[piece.index()], ends);
            }
        });
        return new ByteRows(offsets, Long.BYTES, data);
    }

    private static long bytesIn(ArrayData rows, Pieces.Piece piece) {
        if (rows.layout().kind() != Layout.Kind.VIEW) {
            return rows.start(piece.to()) - rows.start(piece.from());
        }
        Buffer views = rows.rows(0);
        Bitmap valid = rows.valid();
        long total = 0;
        for (long row = piece.from(); row < piece.to(); row++) {
            total += Views.length(views, row) & -valid.bit(row);
        }
        return total;
    }

    private static void copySpans(ArrayData rows, Buffer data, long landing, Buffer ends) {
        long first = rows.start(0);
        rows.buffer(1).copyTo(first, data, landing, rows.start(rows.length()) - first);
        for (long row = 0; row < rows.length(); row++) {
            ends.setLong(row, rows.start(row + 1) - first + landing);
        }
    }

    private static void copyViews(ArrayData rows, Buffer data, long landing, Buffer ends) {
        Buffer views = rows.rows(0);
        Buffer[] buffers = rows.buffers().toArray(Buffer[]::new);
        Bitmap valid = rows.valid();
        long at = landing;
        for (long row = 0; row < rows.length(); row++) {
            long size = Views.length(views, row) & -valid.bit(row);
            if (size > Views.MAX_INLINE) {
                buffers[1 + Views.bufferIndex(views, row)].copyTo(Views.position(views, row), data, at, size);
            } else if (at + Views.MAX_INLINE <= data.size()) {
                views.copyTo(row * Views.WIDTH + Integer.BYTES, data, at, Views.MAX_INLINE);
            } else {
                views.copyTo(row * Views.WIDTH + Integer.BYTES, data, at, size);
            }
            at += size;
            ends.setLong(row, at);
        }
    }
}
