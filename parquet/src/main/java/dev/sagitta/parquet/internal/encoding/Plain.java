package dev.sagitta.parquet.internal.encoding;

import dev.sagitta.compute.internal.run.Apart;
import dev.sagitta.compute.internal.run.ByteRows;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;

/// Values one after the other: booleans as bits, and byte arrays behind their lengths.
public final class Plain {
    private static final int STRIDE = 1024;

    private Plain() {}

    /// Encodes booleans, byte arrays or values of a fixed width, of which none is null.
    public static void encode(ArrayData values, Output out, Scope scratch) {
        switch (values.layout().kind()) {
            case BITS ->
                out.append(values.bits()
                        .copy(values.length(), scratch)
                        .slice(0, Math.ceilDiv(values.length(), Byte.SIZE)));
            case BINARY, VIEW -> Apart.run(() -> encode(ByteRows.of(values, scratch), values.length(), out));
            default -> out.append(values.rows(0));
        }
    }

    /// Copies byte arrays to `out` from `landing` on, and writes where each ends.
    public static void decode(Buffer plain, int count, Buffer out, long landing, Buffer ends) {
        ShortCopies copies = ShortCopies.of(plain.size() / Math.max(1, count) - Integer.BYTES);
        long from = 0;
        for (int row = 0; row < count; ) {
            int end = Math.min(count, row + STRIDE);
            row = copies.fromPlain(plain, from, row, end, out, landing, ends);
            long at = row == 0 ? landing : ends.getInt(row - 1L);
            from = at - landing + (long) row * Integer.BYTES;
            if (row < end) {
                int size = plain.from(from).getInt(0);
                plain.copyTo(from + Integer.BYTES, out, at - landing, size);
                ends.setInt(row++, (int) (at + size));
                from += Integer.BYTES + (long) size;
            }
        }
    }

    /// Copies the entries that 32-bit indices name, of a dictionary with [Output#SLACK]. `ends` is as for [#decode].
    public static void lookUp(ArrayData dictionary, Buffer indices, int count, Buffer out, long landing, Buffer ends) {
        Buffer bounds = dictionary.buffer(0);
        Buffer entries = dictionary.buffer(1);
        ShortCopies copies = ShortCopies.of((ends.getInt(count - 1L) - landing) / count);
        for (int row = 0; row < count; ) {
            int end = Math.min(count, row + STRIDE);
            row = copies.fromEntries(
                    entries, bounds, indices, row, end, out, row == 0 ? 0 : ends.getInt(row - 1L) - landing);
            if (row < end) {
                int start = bounds.getInt(indices.getInt(row));
                int size = bounds.getInt(indices.getInt(row) + 1L) - start;
                entries.copyTo(start, out, ends.getInt(row++) - landing - size, size);
            }
        }
    }

    /// The bytes that so many byte arrays take, with their lengths.
    public static long measure(Buffer plain, int count) {
        long at = 0;
        for (int row = 0; row < count; row++) {
            at += Integer.BYTES
                    + Integer.toUnsignedLong(plain.slice(at, Integer.BYTES).getInt(0));
        }
        return plain.slice(0, at).size();
    }

    private static void encode(ByteRows values, long count, Output out) {
        if (count == 0) {
            return;
        }
        long base = values.start(0);
        Buffer target = out.next(values.start(count) - base + count * Integer.BYTES);
        Buffer data = values.data().from(base);
        ShortCopies copies = ShortCopies.of((values.start(count) - base) / count);
        long[] starts = new long[STRIDE + 1];
        for (long first = 0; first < count; first += STRIDE) {
            int length = (int) Math.min(STRIDE, count - first);
            values.starts(first, length, starts);
            Buffer rest = target.from(first * Integer.BYTES);
            for (int row = 0; row < length; row++) {
                row = copies.toPlain(data, starts, base, row, length, rest);
                if (row < length) {
                    long at = starts[row] - base + (long) row * Integer.BYTES;
                    rest.setLongAt(at, starts[row + 1] - starts[row]);
                    data.copyTo(starts[row] - base, rest, at + Integer.BYTES, starts[row + 1] - starts[row]);
                }
            }
        }
    }
}
