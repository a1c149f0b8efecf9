package dev.sagitta.compute.internal.choose;

import dev.sagitta.compute.internal.run.Bits;
import dev.sagitta.compute.internal.run.ByteRows;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import java.util.List;

/// Chooses among strings or binaries with offsets, copying each row once.
final class BytesInterleaving {
    /// A value up to this long is copied as this many bytes, which avoids a branch on its length.
    private static final int BLOCK = 32;

    private final long length;
    private final Buffer[] data;
    // For each row.
    private final Buffer sources;
    private final Buffer starts;
    private final Buffer sizes;

    private BytesInterleaving(int count, long length, Scope scope) {
        this.length = length;
        this.data = new Buffer[count];
        this.sources = scope.allocate(length, Integer.BYTES);
        this.starts = scope.allocate(length, Long.BYTES);
        this.sizes = scope.allocate(length, Long.BYTES);
    }

    /// `unused` has the rows that no source has.
    static ArrayData of(DataType type, List<Interleaving.Source> sources, Bitmap unused, Bits bits) {
        long length = bits.length();
        Scope scope = bits.scope();
        BytesInterleaving rows = new BytesInterleaving(sources.size() + 1, length, scope);
        Bitmap valid = bits.all(false);
        long total = rows.addConstant(sources.size(), Buffer.EMPTY, unused, scope);
        for (int i = 0; i < sources.size(); i++) {
            ArrayData values = sources.get(i).values();
            Bitmap own = sources.get(i).rows();
            total += values.length() == length
                    ? rows.addColumn(i, ByteRows.of(values, scope), own)
                    : rows.addConstant(
                            i, values.buffer(1).slice(values.start(0), values.start(1) - values.start(0)), own, scope);
            valid = bits.or(valid, bits.and(own, bits.valid(values)));
        }
        Layout layout = Layout.of(type);
        layout.checkOffset(total);
        Buffer bytes = scope.allocate(total + BLOCK);
        Buffer offsets = scope.allocate(length + 1, layout.width());
        rows.copy(bytes, offsets, layout.width());
        Buffer validity = valid.count(0, length) == length ? null : valid.rebased(length, scope);
        return ArrayData.of(type, length, validity, List.of(offsets, bytes.slice(0, total)), List.of());
    }

    /// Returns the bytes in these rows.
    private long addColumn(int source, ByteRows values, Bitmap rows) {
        data[source] = values.data();
        long total = 0;
        for (long first = 0; first < length; first += Long.SIZE) {
            for (long word = rows.word(first, length); word != 0; word &= word - 1) {
                long row = first + Long.numberOfTrailingZeros(word);
                long start = values.start(row);
                long size = values.start(row + 1) - start;
                setSpan(row, source, start, size);
                total += size;
            }
        }
        return total;
    }

    private long addConstant(int source, Buffer value, Bitmap rows, Scope scope) {
        data[source] = scope.allocate(value.size() + BLOCK).zeroed();
        value.copyTo(0, data[source], 0, value.size());
        for (long first = 0; first < length; first += Long.SIZE) {
            for (long word = rows.word(first, length); word != 0; word &= word - 1) {
                setSpan(first + Long.numberOfTrailingZeros(word), source, 0, value.size());
            }
        }
        return value.size() * rows.count(0, length);
    }

    private void setSpan(long row, int source, long start, long size) {
        sources.setInt(row, source);
        starts.setLong(row, start);
        sizes.setLong(row, size);
    }

    private void copy(Buffer out, Buffer offsets, int width) {
        offsets.set(0, width, 0);
        for (long row = copyShortRows(0, out, offsets, width);
                row < length;
                row = copyShortRows(row + 1, out, offsets, width)) {
            long at = offsets.getSigned(row, width);
            long size = sizes.getLong(row);
            data[sources.getInt(row)].copyTo(starts.getLong(row), out, at, size);
            offsets.set(row + 1, width, at + size);
        }
    }

    /// Returns the first row that it could not copy as one block.
    private long copyShortRows(long from, Buffer out, Buffer offsets, int width) {
        long at = offsets.getSigned(from, width);
        for (long row = from; row < length; row++) {
            Buffer source = data[sources.getInt(row)];
            long start = starts.getLong(row);
            long size = sizes.getLong(row);
            if (size > BLOCK || start > source.size() - BLOCK) {
                return row;
            }
            source.copyShort(start, out, at, BLOCK);
            at += size;
            offsets.set(row + 1, width, at);
        }
        return length;
    }
}
