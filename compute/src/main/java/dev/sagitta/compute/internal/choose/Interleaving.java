package dev.sagitta.compute.internal.choose;

import dev.sagitta.compute.internal.run.Bits;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.List;

/// Chooses among values of any layout: it joins them, and takes from the whole.
final class Interleaving {
    private Interleaving() {}

    /// A row takes the first value whose mask has it, and is null if none does. A value with one row is a constant.
    static ArrayData of(DataType type, List<ArrayData> values, List<Bitmap> masks, Bits bits) {
        long length = bits.length();
        Buffer indices = bits.scope().allocate(length, Long.BYTES).zeroed();
        Bitmap taken = bits.all(false);
        List<ArrayData> used = new ArrayList<>();
        long base = 0;
        for (int i = 0; i < values.size(); i++) {
            ArrayData value = values.get(i);
            Bitmap own = bits.andNot(masks.get(i), taken);
            long count = own.count(0, length);
            if (count == length && value.length() == length) {
                return value;
            }
            if (count > 0) {
                point(indices, own, length, base, value.length() == length ? -1 : 0);
                base += value.length();
                used.add(value);
                taken = bits.or(taken, own);
            }
        }
        Buffer validity = taken.count(0, length) == length ? null : taken.rebased(length, bits.scope());
        return Selecting.take(
                Gather.concatenate(type, used, bits.scope()),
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
