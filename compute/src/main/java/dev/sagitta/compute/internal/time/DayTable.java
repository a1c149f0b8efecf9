package dev.sagitta.compute.internal.time;

import dev.sagitta.core.internal.values.Civil;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongUnaryOperator;

/// A field of days that looks up those from 1900 to 2100, which is several times quicker than to work them out.
///
/// It is a record so that the JIT trusts its fields, and there is one for each field, so tables need no comparing.
@SuppressWarnings("ArrayRecordComponent")
record DayTable(LongUnaryOperator field, int[] known) implements LongUnaryOperator {
    private static final long FIRST_DAY = Civil.days(1900, 1, 1);
    private static final int DAYS = (int) (Civil.days(2101, 1, 1) - FIRST_DAY);
    private static final Map<LongUnaryOperator, DayTable> MADE = new ConcurrentHashMap<>();

    /// For one of few fields, as its table is kept.
    static DayTable of(LongUnaryOperator field) {
        return MADE.computeIfAbsent(field, _ -> {
            int[] known = new int[DAYS];
            Arrays.setAll(known, index -> (int) field.applyAsLong(FIRST_DAY + index));
            return new DayTable(field, known);
        });
    }

    @Override
    public long applyAsLong(long days) {
        long index = days - FIRST_DAY;
        return Long.compareUnsigned(index, DAYS) < 0 ? known[(int) index] : field.applyAsLong(days);
    }
}
