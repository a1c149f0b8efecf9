package dev.sagitta.core.internal.text;

import dev.sagitta.array.TimestampWithOffsetArray;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.values.Civil;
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
import java.time.temporal.ChronoField;
import java.time.zone.ZoneRules;

/// Dates and times as `2024-03-01 17:30:00.250+01:00`. A value that `java.time` cannot hold is its stored count.
public final class TemporalFormats {
    // A day short of the range, to leave room for any offset.
    private static final long LAST_SECOND = LocalDate.MAX.atStartOfDay().toEpochSecond(ZoneOffset.UTC);
    private static final long FIRST_SECOND =
            LocalDate.MIN.plusDays(1).atStartOfDay().toEpochSecond(ZoneOffset.UTC);

    // The separators of "YYYY-MM-" and "HH:MM:SS".
    private static final long DASHES = '-' * 0x01_00_00_01_00_00_00_00L;
    private static final long COLONS = ':' * 0x00_00_01_00_00_01_00_00L;

    private TemporalFormats() {}

    /// `2024-03-01`. As in ISO 8601, a year of more than four digits has a sign.
    public static Text writeDate(long days, Text out) {
        return writeDate(days, 0, 0, 0, out);
    }

    /// `17:30:00`.
    public static Text writeClock(int secondOfDay, Text out) {
        return out.appendWord(clock(secondOfDay), Long.BYTES);
    }

    /// A date, a character and a clock.
    public static Text writeDateAndClock(long days, char between, int secondOfDay, Text out) {
        return writeDate(days, between, clock(secondOfDay), 1, out);
    }

    /// `clocks` is 1 or 0.
    private static Text writeDate(long days, long between, long clock, int clocks, Text out) {
        long year = Civil.year(days);
        long monthAndDay = Text.fourDigits((int) (Civil.month(days) * 100 + Civil.day(days)));
        if (year < 0 || year > 9999) {
            year = writeLeadOfYear(year, out);
        }
        return out.appendWords(
                Text.fourDigits((int) year) | ((monthAndDay & 0xFFFF) << 40) | DASHES,
                Long.BYTES,
                (monthAndDay >>> 16) | (between << 16),
                2 + clocks,
                clock,
                Long.BYTES * clocks);
    }

    /// Returns the last four digits, which are left to write.
    private static long writeLeadOfYear(long year, Text out) {
        long magnitude = Math.abs(year);
        out.append(year < 0 ? '-' : '+');
        if (magnitude > 9999) {
            out.appendInteger(magnitude / 10_000);
        }
        return magnitude % 10_000;
    }

    private static long clock(int secondOfDay) {
        int minutes = secondOfDay / 60;
        int hour = minutes / 60;
        long hourAndMinute = Text.fourDigits(minutes + 40 * hour);
        long second = Text.fourDigits(secondOfDay - 60 * minutes) >>> 16;
        return (hourAndMinute & 0xFFFF) | (hourAndMinute >>> 16 << 24) | (second << 48) | COLONS;
    }

    static ValueFormat dates(ArrayData data, DateType type) {
        Buffer values = data.rows(0);
        int width = data.layout().width();
        ValueFormat withTime = timestamps(data, Types.timestamp(TimeUnit.MILLISECOND));
        return (row, out) -> {
            long ticks = values.getSigned(row, width);
            if (ticks % type.perDay() == 0) {
                writeDate(ticks / type.perDay(), out);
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
        writeDate(time.toLocalDate().toEpochDay(), out);
        write(time.toLocalTime(), out.append(' '));
    }

    private static void write(LocalTime time, Text out) {
        writeClock(time.toSecondOfDay(), out);
        int fraction = time.get(ChronoField.NANO_OF_SECOND);
        if (fraction != 0) {
            int digits = 9;
            for (; fraction % 1000 == 0; digits -= 3) {
                fraction /= 1000;
            }
            out.append('.').appendDigits(fraction, digits);
        }
    }
}
