package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import org.jspecify.annotations.Nullable;

/// Each group's first and last value, or its first and last row where nulls are not skipped.
final class Ends extends Picker {
    private final boolean skipsNulls;

    Ends(DataType type, Quorum quorum, Side side) {
        super(type, new Quorum(true, quorum.leastValues()), side, "first", "last");
        this.skipsNulls = quorum.skipsNulls();
    }

    @Override
    void pick(ArrayData rows, @Nullable Buffer ids, Buffer pairs, Scope scratch) {
        Bitmap eligible = skipsNulls ? validity(rows, scratch) : Bitmap.ALL_SET;
        long length = rows.length();
        if (ids == null) {
            long first = eligible.next(true, 0, length);
            long last = length - 1;
            while (last > first && !eligible.get(last)) {
                last--;
            }
            pairs.setLong(0, first < length ? first : NONE);
            pairs.setLong(1, first < length ? last : NONE);
            return;
        }
        for (long start = 0; start < length; start += Long.SIZE) {
            for (long bits = eligible.word(start, length); bits != 0; bits &= bits - 1) {
                long row = start + Long.numberOfTrailingZeros(bits);
                long pair = 2L * ids.getInt(row);
                if (pairs.getLong(pair) == NONE) {
                    pairs.setLong(pair, row);
                }
                pairs.setLong(pair + 1, row);
            }
        }
    }

    @Override
    boolean isQuick() {
        return true;
    }
}
