package dev.sagitta.compute.internal.choose;

import dev.sagitta.compute.internal.run.Bits;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.List;

/// Chooses among values of any layout.
final class Interleaving {
    private Interleaving() {}

    record Source(ArrayData values, Bitmap rows) {}

    /// A row takes the first value whose mask has it, and is null if none does. A value with one row is a constant.
    static ArrayData of(DataType type, List<ArrayData> values, List<Bitmap> masks, Bits bits) {
        long length = bits.length();
        Bitmap taken = bits.all(false);
        List<Source> sources = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            ArrayData value = values.get(i);
            Bitmap own = bits.andNot(masks.get(i), taken);
            long count = own.count(0, length);
            if (count == length && value.length() == length) {
                return value;
            }
            if (count > 0) {
                taken = bits.or(taken, own);
                sources.add(new Source(value, own));
            }
        }
        return Layout.of(type).kind() == Layout.Kind.BINARY
                ? BytesInterleaving.of(type, sources, bits)
                : take(type, sources, taken, bits);
    }

    /// Joins the values, and takes from the whole.
    private static ArrayData take(DataType type, List<Source> sources, Bitmap valid, Bits bits) {
        long length = bits.length();
        Buffer indices = bits.scope().allocate(length, Long.BYTES).zeroed();
        long base = 0;
        for (Source source : sources) {
            point(indices, source.rows(), length, base, source.values().length() == length ? -1 : 0);
            base += source.values().length();
        }
        Buffer validity = valid.count(0, length) == length ? null : valid.rebased(length, bits.scope());
        return Selecting.take(
                Gather.concatenate(type, sources.stream().map(Source::values).toList(), bits.scope()),
                ArrayData.of(Types.int64(), length, validity, indices),
                bits.scope());
    }

    private static void point(Buffer indices, Bitmap rows, long length, long base, long rowBits) {
        for (long first = 0; first < length; first += Long.SIZE) {
            for (long word = rows.word(first, length); word != 0; word &= word - 1) {
                long row = first + Long.numberOfTrailingZeros(word);
                indices.setLong(row, base + (row & rowBits));
            }
        }
    }
}
