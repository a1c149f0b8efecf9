package dev.sagitta.core.internal.check;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.WideIntegers;
import dev.sagitta.type.DateType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimeUnit;
import java.math.BigInteger;
import java.util.function.LongPredicate;

/// Checks that values lie in their type's range. Old files break these rules, and no memory access depends on them.
final class RangeCheck {
    private RangeCheck() {}

    static void run(ArrayData data) {
        int width = data.layout().width();
        switch (data.type().storage()) {
            case DecimalType type -> {
                BigInteger limit = BigInteger.TEN.pow(type.precision());
                each(
                        data,
                        "has more digits than " + type + " allows",
                        row -> WideIntegers.read(data.rows(0), row, width).abs().compareTo(limit) < 0);
            }
            case DateType type
            when type.perDay() > 1 ->
                each(data, "is not a whole number of days", row -> data.rows(0).getLong(row) % type.perDay() == 0);
            case TimeType(TimeUnit unit) ->
                each(data, "is not within a day", row -> {
                    long ticks = data.rows(0).getSigned(row, width);
                    return ticks >= 0 && ticks < unit.perDay();
                });
            default -> {}
        }
    }

    private static void each(ArrayData data, String fault, LongPredicate inRange) {
        ContentCheck.inPieces(data, (from, to) -> {
            for (long row = from; row < to; row++) {
                if (data.isValid(row) && !inRange.test(row)) {
                    BigInteger stored =
                            WideIntegers.read(data.rows(0), row, data.layout().width());
                    throw Validator.atRow(row, "the stored value " + stored + " " + fault);
                }
            }
        });
    }
}
