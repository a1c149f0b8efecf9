package dev.sagitta.parquet.internal.schema;

import dev.sagitta.compute.internal.run.ByteRows;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.Types;

/// Decimals as byte arrays, which have the highest byte first and any length.
final class BigEndian {
    private BigEndian() {}

    static ArrayData toDecimals(ArrayData raw, DecimalType type, Scope scope) {
        int words = type.bits() / Long.SIZE;
        Buffer out = scope.allocate(raw.length() * words, Long.BYTES);
        ByteRows values = ByteRows.of(raw, scope);
        Buffer data = values.data();
        for (long row = 0; row < raw.length(); row++) {
            long start = values.start(row);
            long end = values.start(row + 1);
            long word = 0;
            for (int place = 0; place < words; place++, end -= Long.BYTES) {
                word = end > start ? wordBefore(data, start, end) : word >> (Long.SIZE - 1);
                out.setLong(row * words + place, word);
            }
            for (; end > start; end -= Long.BYTES) {
                if (wordBefore(data, start, end) != word >> (Long.SIZE - 1)) {
                    throw new InvalidDataException("a value is too large for " + type);
                }
            }
        }
        return ArrayData.of(type, raw.length(), raw.validity(), out);
    }

    /// Refuses a value past its precision if it would not fit.
    static ArrayData fromDecimals(ArrayData decimals, int width, Scope scope) {
        int words = decimals.layout().width() / Long.BYTES;
        int used = Math.ceilDiv(width, Long.BYTES);
        int spare = (used * Long.BYTES - width) * Byte.SIZE;
        Buffer values = decimals.rows(0);
        Buffer out = scope.allocate(decimals.length() * width + Long.BYTES);
        for (long row = 0; row < decimals.length(); row++) {
            long highest = values.getLong(row * words + used - 1);
            long lost = highest ^ highest << spare >> spare;
            for (int place = used; place < words; place++) {
                lost |= values.getLong(row * words + place) ^ highest >> (Long.SIZE - 1);
            }
            if (lost != 0) {
                throw new ValueException(
                        Failures.valueAt(decimals, row) + " has too many digits for " + decimals.type());
            }
            out.setLongAt(row * width, Long.reverseBytes(highest << spare));
            for (int place = used - 2; place >= 0; place--) {
                out.setLongAt(
                        (row + 1) * width - (place + 1L) * Long.BYTES,
                        Long.reverseBytes(values.getLong(row * words + place)));
            }
        }
        return ArrayData.of(Types.fixedSizeBinary(width), decimals.length(), null, out);
    }

    /// Up to eight bytes, extended by their sign.
    private static long wordBefore(Buffer data, long start, long end) {
        long from = Math.max(start, end - Long.BYTES);
        return Long.reverseBytes(data.paddedLongAt(from)) >> ((Long.BYTES - (end - from)) * Byte.SIZE);
    }
}
