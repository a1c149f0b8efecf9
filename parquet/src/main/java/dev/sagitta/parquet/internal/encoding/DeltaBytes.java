package dev.sagitta.parquet.internal.encoding;

import dev.sagitta.compute.internal.run.ByteRows;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;

/// Byte arrays whose lengths stand apart as differences, perhaps with the prefixes that neighbours share left out.
public final class DeltaBytes {
    private DeltaBytes() {}

    /// Gives the plain encoding.
    ///
    /// @param width of every value, or negative if each has its length in front
    /// @param most see [Delta#decode]
    public static Buffer decode(Input in, boolean sharesPrefixes, int count, int most, int width, Scope scope) {
        Buffer prefixes = sharesPrefixes
                ? Delta.decode(in, count, most, Integer.BYTES, scope)
                : scope.allocate(count, Integer.BYTES).zeroed();
        Buffer suffixes = Delta.decode(in, count, most, Integer.BYTES, scope);
        int gap = width < 0 ? Integer.BYTES : 0;
        long total = 0;
        long stored = 0;
        for (long i = 0, before = 0; i < count; i++) {
            long length = (long) prefixes.getInt(i) + suffixes.getInt(i);
            if ((prefixes.getInt(i) | suffixes.getInt(i)) < 0
                    || prefixes.getInt(i) > before
                    || (width >= 0 && length != width)) {
                throw new InvalidDataException("the lengths of its values are damaged");
            }
            total += gap + length;
            stored += suffixes.getInt(i);
            before = length;
        }
        Buffer data = in.take(stored);
        Buffer out = scope.allocate(total + Long.BYTES);
        for (long i = 0, from = 0, at = 0, last = 0; i < count; i++) {
            int prefix = prefixes.getInt(i);
            int suffix = suffixes.getInt(i);
            out.setLongAt(at, (long) prefix + suffix);
            if (prefix > 0) {
                out.copyTo(last, out, at + gap, prefix);
            }
            last = at + gap;
            data.copyTo(from, out, last + prefix, suffix);
            from += suffix;
            at = last + prefix + suffix;
        }
        return out.slice(0, total);
    }

    public static void encode(ByteRows values, int count, boolean sharesPrefixes, Output out, Scope scratch) {
        Buffer prefixes = scratch.allocate(count, Integer.BYTES).zeroed();
        Buffer suffixes = scratch.allocate(count, Integer.BYTES);
        for (int i = 0; i < count; i++) {
            if (sharesPrefixes && i > 0) {
                prefixes.setInt(i, (int) shared(value(values, i - 1), value(values, i)));
            }
            suffixes.setInt(i, (int) value(values, i).size() - prefixes.getInt(i));
        }
        if (sharesPrefixes) {
            Delta.encode(prefixes, Integer.BYTES, out);
        }
        Delta.encode(suffixes, Integer.BYTES, out);
        for (int i = 0; i < count; i++) {
            out.append(value(values, i).from(prefixes.getInt(i)));
        }
    }

    private static Buffer value(ByteRows values, int row) {
        return values.data().slice(values.start(row), values.start(row + 1L) - values.start(row));
    }

    private static long shared(Buffer before, Buffer value) {
        long mismatch = before.mismatch(value);
        return mismatch < 0 ? value.size() : mismatch;
    }
}
