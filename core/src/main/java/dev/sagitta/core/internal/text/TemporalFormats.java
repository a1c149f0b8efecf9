package dev.sagitta.core.internal.text;

import dev.sagitta.array.TimestampWithOffsetArray;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DateType;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.Types;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;

/// Dates and times as `2024-03-01 17:30:00.250+01:00`. A value that `java.time` cannot hold is its stored count.
final class TemporalFormats {
    // A day short of the range, to leave room for any offset.
    private static final long LAST_SECOND = LocalDate.MAX.atStartOfDay().toEpochSecond(ZoneOffset.UTC);
    private static final long FIRST_SECOND =
            LocalDate.MIN.plusDays(1).atStartOfDay().toEpochSecond(ZoneOffset.UTC);

    private TemporalFormats() {}

    static ValueFormat dates(ArrayData data, DateType type) {
        Buffer values = data.rows(0);
        int width = data.layout().width();
        ValueFormat withTime = timestamps(data, Types.timestamp(TimeUnit.MILLISECOND));
        return (row, out) -> {
            long ticks = values.getSigned(row, width);
            if (ticks % type.perDay() == 0) {
                write(LocalDate.ofEpochDay(ticks / type.perDay()), out);
            } else {
                withTime.write(row, out);
            }
        };
    }

    static ValueFormat times(ArrayData data, TimeType type) {
        Buffer values = data.rows(0);
        int width = data.layout().width();
        return (row, out) -> {
            long ticks = values.getSigned(row, width);
            if (ticks < 0 || ticks >= type.unit().perDay()) {
                out.appendInteger(ticks);
            } else {
                write(LocalTime.ofNanoOfDay(ticks * type.unit().nanos()), out);
            }
        };
    }

    static ValueFormat timestamps(ArrayData data, TimestampType type) {
        Buffer values = data.rows(0);
        long perSecond = type.unit().perSecond();
        long nanosPerTick = type.unit().nanos();
        ZoneRules rules = type.zone() == null ? null : rulesOf(type.zone());
        return (row, out) -> {
            long ticks = values.getLong(row);
            long second = Math.floorDiv(ticks, perSecond);
            if (second < FIRST_SECOND || second > LAST_SECOND) {
                out.appendInteger(ticks);
                return;
            }
            ZoneOffset offset = rules == null ? ZoneOffset.UTC : rules.getOffset(Instant.ofEpochSecond(second));
            int nanos = (int) ((ticks - second * perSecond) * nanosPerTick);
            write(LocalDateTime.ofEpochSecond(second, nanos, offset), out);
            if (rules != null) {
                out.append(offset.getId());
            }
        };
    }

    static ValueFormat withOffsets(TimestampWithOffsetArray times, ValueFormat storage) {
        return (row, out) -> {
            OffsetDateTime time;
            try {
                time = times.get(row);
            } catch (ValueException _) {
                storage.write(row, out);
                return;
            }
            if (time == null) {
                out.append("null");
            } else {
                write(time.toLocalDateTime(), out);
                out.append(time.getOffset().getId());
            }
        };
    }

    /// In a zone that Java does not know, the instant is still right in UTC.
    private static ZoneRules rulesOf(String zone) {
        try {
            return (zone.equals("UTC") ? ZoneOffset.UTC : ZoneId.of(zone)).getRules();
        } catch (DateTimeException _) {
            return ZoneOffset.UTC.getRules();
        }
    }

    private static void write(LocalDateTime time, Text out) {
        write(time.toLocalDate(), out);
        write(time.toLocalTime(), out.append(' '));
    }

    private static void write(LocalDate date, Text out) {
        if (date.getYear() < 0 || date.getYear() > 9999) {
            out.append(date.toString());
            return;
        }
        out.appendDigits(date.getYear(), 4).append('-');
        out.appendDigits(date.getMonthValue(), 2).append('-').appendDigits(date.getDayOfMonth(), 2);
    }

    private static void write(LocalTime time, Text out) {
        out.appendDigits(time.getHour(), 2).append(':');
        out.appendDigits(time.getMinute(), 2).append(':').appendDigits(time.getSecond(), 2);
        int fraction = time.getNano();
        if (fraction != 0) {
            int digits = 9;
            for (; fraction % 1000 == 0; digits -= 3) {
                fraction /= 1000;
            }
            out.append('.').appendDigits(fraction, digits);
        }
    }
}
