package dev.sagitta.compute.internal.choose;

import dev.sagitta.compute.internal.run.Bits;
import dev.sagitta.compute.internal.run.ByteRows;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Chooses among strings or binaries with offsets, a block of rows at a time.
final class BytesInterleaving {
    /// A value up to this long is copied as this many bytes, which avoids a branch on its length.
    private static final int SHORT = 32;

    private static final int BLOCK = 1024;

    private final List<Interleaving.Source> choices;
    // Null for a constant.
    private final @Nullable ByteRows[] columns;
    private final Buffer[] data;
    private final Buffer out;
    // For each row of the block. Where one lands is one place before its end.
    private final int[] sources = new int[BLOCK];
    private final long[] starts = new long[BLOCK];
    private final long[] ends = new long[BLOCK + 1];
    private final long[] bounds = new long[BLOCK + 1];

    private BytesInterleaving(List<Interleaving.Source> choices, Layout layout, long length, Scope scope) {
        this.choices = choices;
        columns = new ByteRows[choices.size()];
        data = new Buffer[choices.size() + 1];
        long repeated = 0;
        long inColumns = 0;
        for (int i = 0; i < choices.size(); i++) {
            ArrayData values = choices.get(i).values();
            long size = values.start(values.length()) - values.start(0);
            if (values.length() == length) {
                columns[i] = ByteRows.of(values, scope);
                data[i] = values.buffer(1);
                inColumns += size;
            } else {
                data[i] = scope.allocate(size + SHORT).zeroed();
                values.buffer(1).copyTo(values.start(0), data[i], 0, size);
                repeated += size * choices.get(i).rows().count(0, length);
            }
        }
        data[choices.size()] = scope.allocate(SHORT).zeroed();
        layout.checkOffset(repeated);
        out = scope.allocate(repeated + inColumns + SHORT);
    }

    /// A row that no choice has is null.
    static ArrayData of(DataType type, List<Interleaving.Source> choices, Bits bits) {
        long length = bits.length();
        Scope scope = bits.scope();
        Layout layout = Layout.of(type);
        BytesInterleaving rows = new BytesInterleaving(choices, layout, length, scope);
        Buffer offsets = scope.allocate(length + 1, layout.width());
        long total = 0;
        for (long from = 0; from < length; from += BLOCK) {
            int count = (int) Math.min(BLOCK, length - from);
            total = rows.place(from, count, total);
            layout.checkOffset(total);
            rows.copy(count);
            rows.writeOffsets(offsets.from(from * layout.width()), layout.width(), count);
        }
        Bitmap valid = bits.all(false);
        for (Interleaving.Source choice : choices) {
            valid = bits.or(valid, bits.and(choice.rows(), bits.valid(choice.values())));
        }
        Buffer validity = valid.count(0, length) == length ? null : valid.rebased(length, scope);
        return ArrayData.of(type, length, validity, offsets, scope.fitted(rows.out, total));
    }

    /// Finds where a block's rows come from and land, and returns where the last one ends.
    private long place(long from, int count, long landing) {
        Arrays.fill(sources, 0, count, choices.size());
        Arrays.fill(starts, 0, count, 0);
        Arrays.fill(ends, 0, count + 1, 0);
        for (int source = 0; source < choices.size(); source++) {
            ByteRows column = columns[source];
            if (column == null) {
                bounds[0] = 0;
                bounds[1] = data[source].size() - SHORT;
            } else {
                column.starts(from, count, bounds);
            }
            choose(source, choices.get(source).rows().from(from), count, column == null ? 0 : -1);
        }
        long end = landing;
        for (int row = 0; row <= count; row++) {
            end += ends[row];
            ends[row] = end;
        }
        return end;
    }

    /// Leaves each row's size in place of its end.
    private void choose(int source, Bitmap rows, int count, int rowBits) {
        for (int first = 0; first < count; first += Long.SIZE) {
            for (long word = rows.word(first, count); word != 0; word &= word - 1) {
                int row = first + Long.numberOfTrailingZeros(word);
                sources[row] = source;
                starts[row] = bounds[row & rowBits];
                ends[row + 1] = bounds[(row & rowBits) + 1] - starts[row];
            }
        }
    }

    private void copy(int count) {
        for (int row = 0; row < count; row++) {
            row = copyShortRows(data, sources, starts, ends, row, count, out);
            if (row < count) {
                data[sources[row]].copyTo(starts[row], out, ends[row], ends[row + 1] - ends[row]);
            }
        }
    }

    /// Returns the first row that is not short.
    private static int copyShortRows(
            Buffer[] data, int[] sources, long[] starts, long[] ends, int from, int count, Buffer out) {
        for (int row = from; row < count; row++) {
            Buffer source = data[sources[row]];
            if (ends[row + 1] - ends[row] > SHORT || starts[row] > source.size() - SHORT) {
                return row;
            }
            source.copyShort(starts[row], out, ends[row], SHORT);
        }
        return count;
    }

    private void writeOffsets(Buffer offsets, int width, int count) {
        if (width == Long.BYTES) {
            offsets.setLongs(0, ends, 0, count + 1);
            return;
        }
        for (int row = 0; row <= count; row++) {
            offsets.setInt(row, (int) ends[row]);
        }
    }
}
