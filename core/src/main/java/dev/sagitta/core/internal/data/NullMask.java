package dev.sagitta.core.internal.data;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.List;

/// Makes more of an array's rows null.
public final class NullMask {
    private NullMask() {}

    /// `data`, null also where the booleans of `mask` are true or null.
    public static ArrayData whereTrue(ArrayData data, ArrayData mask, Scope scope) {
        long length = data.length();
        Buffer kept = scope.allocateBits(length);
        Bitmap values = mask.bits();
        Bitmap known = mask.valid();
        for (long row = 0; row < length; row += Long.SIZE) {
            kept.setLong(row / Long.SIZE, known.word(row, length) & ~values.word(row));
        }
        return outside(data, new Bitmap(kept, 0), scope);
    }

    /// `data`, null also where `kept` is clear.
    public static ArrayData outside(ArrayData data, Bitmap kept, Scope scope) {
        long length = data.length();
        // A new bitmap must also span the offset, so a short slice far into an array is cheaper to copy.
        if (data.layout().hasValidity() && data.offset() / Long.SIZE < length) {
            BitWriter validity = new BitWriter(scope.allocateBits(data.offset() + length));
            validity.repeat(false, data.offset());
            validity.append(data.valid().and(kept, length, scope), 0, length);
            return new ArrayData(
                    data.type(),
                    length,
                    data.offset(),
                    ArrayData.UNKNOWN_NULL_COUNT,
                    validity.finish(),
                    data.buffers(),
                    data.children(),
                    data.hasDictionary() ? data.dictionary() : null);
        }
        try (Ranges ranges = new Ranges()) {
            for (long row = 0, end; row < length; row = end) {
                end = kept.next(!kept.get(row), row, length);
                ranges.add(kept.get(row) ? 0 : Ranges.NULLS, row, end - row);
            }
            return Gather.copy(data.type(), List.of(data), ranges, scope);
        }
    }
}
