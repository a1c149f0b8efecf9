package dev.sagitta.parquet.internal.schema;

import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.Types;
import java.time.LocalDate;

/// The timestamps and intervals that take twelve bytes.
final class WideTimes {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final long MICROS_PER_DAY = TimeUnit.MICROSECOND.perDay();
    /// Spark counts microseconds from Julian day 0 in 64 bits, so its last 6,000 years wrap round to before this day.
    private static final long FIRST_DAY = Long.MIN_VALUE / MICROS_PER_DAY + JULIAN_DAY_OF_1970;

    private WideTimes() {}

    /// @param julian whether each is nanoseconds and then a Julian day, or else one integer in the type's unit
    static ArrayData toTimestamps(ArrayData raw, TimestampType type, boolean julian, boolean truncates, Scope scope) {
        Buffer values = raw.rows(0);
        Buffer out = scope.allocate(raw.length(), Long.BYTES);
        Bitmap valid = raw.valid();
        for (long row = 0; row < raw.length(); row++) {
            long low = values.longAt(row * raw.layout().width());
            int high = values.getInt(3 * row + 2);
            if (!julian && high != low >> (Long.SIZE - 1)) {
                throw new ValueException("a timestamp does not fit " + type);
            }
            out.setLong(row, !julian ? low : valid.get(row) ? ticks(high, low, type.unit(), truncates) : 0);
        }
        return ArrayData.of(type, raw.length(), raw.validity(), out);
    }

    /// Of unsigned months, days and milliseconds.
    static ArrayData toIntervals(ArrayData raw, Scope scope) {
        Buffer values = raw.rows(0);
        Buffer out = scope.allocate(raw.length(), 2 * Long.BYTES);
        for (long row = 0; row < raw.length(); row++) {
            if ((values.getInt(3 * row) | values.getInt(3 * row + 1)) < 0) {
                throw new ValueException("an interval has more months or days than Arrow can count");
            }
            out.setLong(2 * row, values.longAt(row * raw.layout().width()));
            out.setLong(2 * row + 1, Integer.toUnsignedLong(values.getInt(3 * row + 2)) * NANOS_PER_MILLI);
        }
        return ArrayData.of(Types.interval(IntervalType.Unit.MONTH_DAY_NANO), raw.length(), raw.validity(), out);
    }

    private static long ticks(long julianDay, long nanos, TimeUnit unit, boolean truncates) {
        if (julianDay < FIRST_DAY && unit != TimeUnit.NANOSECOND) {
            long micros = (julianDay - JULIAN_DAY_OF_1970) * MICROS_PER_DAY + nanos / TimeUnit.MICROSECOND.nanos();
            return Math.floorDiv(micros, unit.nanos() / TimeUnit.MICROSECOND.nanos());
        }
        long days = julianDay - JULIAN_DAY_OF_1970;
        long inDay = unit == TimeUnit.NANOSECOND ? nanos : Math.floorDiv(nanos, unit.nanos());
        if (!truncates && inDay * unit.nanos() != nanos) {
            throw new ValueException("an INT96 timestamp has digits finer than " + unit.symbol()
                    + "; ask for NANOSECOND as the INT96 unit");
        }
        try {
            // Towards zero, so that the first day of the range fits as well.
            long back = days < 0 ? 1 : 0;
            return Math.addExact(
                    Math.multiplyExact(days + back, unit.perDay()), Math.subtractExact(inDay, back * unit.perDay()));
        } catch (ArithmeticException _) {
            throw new ValueException("an INT96 timestamp on " + LocalDate.ofEpochDay(days) + " does not fit timestamp["
                    + unit.symbol() + "]; ask for "
                    + (unit == TimeUnit.NANOSECOND ? TimeUnit.MICROSECOND : TimeUnit.MILLISECOND)
                    + " as the INT96 unit");
        }
    }
}
