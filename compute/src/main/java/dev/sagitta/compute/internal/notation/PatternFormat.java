package dev.sagitta.compute.internal.notation;

import dev.sagitta.compute.internal.time.Divisor;
import dev.sagitta.compute.internal.time.TickKernels;
import dev.sagitta.compute.internal.time.Weeks;
import dev.sagitta.compute.internal.time.Zone;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.text.Text;
import dev.sagitta.core.internal.text.ValueFormat;
import dev.sagitta.core.internal.values.Civil;
import dev.sagitta.type.DataType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.TimestampType;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;

/// Writes dates, times and timestamps in a format of `strftime`.
public final class PatternFormat {
    private static final String LETTERS = "aAbBCdefgGhHIjklmMpPsSuUVwWyYzZ";
    private static final Weeks FROM_SUNDAY = new Weeks(Weeks.SUNDAY, 0);
    private static final Weeks FROM_MONDAY = new Weeks(Weeks.MONDAY, 0);

    private final Directive[] steps;
    private final Names names;
    private final Zone zone;
    private final String[] zoneNames;
    private final long secondsPerTick;
    private final Divisor perSecond;
    private final boolean secondsHaveDecimals;

    public PatternFormat(String format, String locale, DataType type) {
        List<Directive> compiled = Directive.compile(format, LETTERS);
        boolean zoned = type instanceof TimestampType timestamp && timestamp.zone() != null;
        if (!zoned && Directive.anyOf(compiled, "zZ" + Directive.COLON_OFFSET)) {
            throw new ArgumentException("it asks for a zone, and " + type + " has none").at("option format");
        }
        long perDay = TickKernels.perDay(type);
        steps = compiled.toArray(Directive[]::new);
        names = Names.of(locale);
        zone = Zone.of(type);
        zoneNames = Directive.anyOf(compiled, "Z") ? abbreviations(zone.id()) : new String[0];
        secondsPerTick = Math.max(1, Civil.SECONDS_PER_DAY / perDay);
        perSecond = Divisor.of(Math.max(1, perDay / Civil.SECONDS_PER_DAY));
        secondsHaveDecimals = !Directive.anyOf(compiled, "f");
    }

    public ValueFormat of(ArrayData data) {
        Buffer values = data.rows(0);
        int width = data.layout().width();
        return (row, out) -> write(values.getSigned(row, width) * secondsPerTick, out);
    }

    private void write(long ticks, Text out) {
        long second = perSecond.floorDiv(ticks);
        long fraction = ticks - second * perSecond.value();
        int offset = zone.offsetAt(second);
        long days = Zone.localDay(second, offset);
        int clock = (int) (second + offset - days * Civil.SECONDS_PER_DAY);
        for (Directive step : steps) {
            switch (step.letter()) {
                case Directive.LITERAL -> out.appendWord(step.literal(), 1);
                case 'H', 'k' -> writeNumber(clock / 3600, 2, step, out);
                case 'I', 'l' -> writeNumber((clock / 3600 + 11) % 12 + 1, 2, step, out);
                case 'M' -> writeNumber(clock / 60 % 60, 2, step, out);
                case 'S', Directive.WHOLE_SECONDS -> {
                    writeNumber(clock % 60, 2, step, out);
                    if (secondsHaveDecimals && step.letter() == 'S') {
                        Formats.writeFraction(fraction, perSecond.value(), out);
                    }
                }
                case 'f' -> writeDecimals(fraction, out);
                case 'p' ->
                    out.append(clock < Civil.SECONDS_PER_DAY / 2 ? 'A' : 'P').append('M');
                case 'P' ->
                    out.append(clock < Civil.SECONDS_PER_DAY / 2 ? 'a' : 'p').append('m');
                case 's' -> out.appendInteger(second);
                case 'z', Directive.COLON_OFFSET -> Formats.writeOffset(offset, step.letter() != 'z', out);
                case 'Z' -> out.append(zoneNames[zone.daylightAt(second)]);
                default -> writeOfDay(days, step, out);
            }
        }
    }

    private void writeOfDay(long days, Directive step, Text out) {
        switch (step.letter()) {
            case 'Y' -> writeNumber(Civil.year(days), 4, step, out);
            case 'm' -> writeNumber(Civil.month(days), 2, step, out);
            case 'd', 'e' -> writeNumber(Civil.day(days), 2, step, out);
            case 'y' -> writeNumber(Civil.floorMod(Civil.year(days), 100), 2, step, out);
            case 'C' -> writeNumber(Civil.floorDiv(Civil.year(days), 100), 2, step, out);
            case 'j' -> writeNumber(Civil.dayOfYear(days), 3, step, out);
            case 'B' -> out.append(names.months[(int) Civil.month(days) - 1]);
            case 'b', 'h' -> out.append(names.months[(int) Civil.month(days) + 11]);
            case 'A' -> out.append(names.weekdays[(int) Civil.dayOfWeek(days, Weeks.MONDAY)]);
            case 'a' -> out.append(names.weekdays[(int) Civil.dayOfWeek(days, Weeks.MONDAY) + 7]);
            case 'u' -> out.appendInteger(Civil.dayOfWeek(days, Weeks.MONDAY) + 1);
            case 'w' -> out.appendInteger(Civil.dayOfWeek(days, Weeks.SUNDAY));
            case 'G' -> writeNumber(Weeks.ISO.year(days), 4, step, out);
            case 'g' -> writeNumber(Civil.floorMod(Weeks.ISO.year(days), 100), 2, step, out);
            case 'V' -> writeNumber(Weeks.ISO.number(days), 2, step, out);
            default ->
                writeNumber((step.letter() == 'U' ? FROM_SUNDAY : FROM_MONDAY).numberFromZero(days), 2, step, out);
        }
    }

    /// Six digits as in Python, unless there are nine.
    private void writeDecimals(long fraction, Text out) {
        long micros = TimeUnit.MICROSECOND.perSecond();
        if (perSecond.value() > micros) {
            out.appendDigits(fraction, 9);
        } else {
            out.appendDigits(perSecond.floorDiv(fraction * micros), 6);
        }
    }

    private static void writeNumber(long value, int digits, Directive step, Text out) {
        long magnitude = Math.abs(value);
        boolean spaced = step.letter() == 'e' || step.letter() == 'k' || step.letter() == 'l';
        if (!step.padded() || magnitude >= Ascii.powerOfTen(digits)) {
            out.appendInteger(value);
        } else if (spaced && value < 10) {
            out.append(' ').appendInteger(value);
        } else {
            (value < 0 ? out.append('-') : out).appendDigits(magnitude, digits);
        }
    }

    /// For standard time, and then for daylight saving time.
    private static String[] abbreviations(ZoneId id) {
        if (id instanceof ZoneOffset offset) {
            String name = offset.getTotalSeconds() == 0 ? "UTC" : offset.getId();
            return new String[] {name, name};
        }
        TimeZone zone = TimeZone.getTimeZone(id);
        return new String[] {
            zone.getDisplayName(false, TimeZone.SHORT, Locale.US), zone.getDisplayName(true, TimeZone.SHORT, Locale.US)
        };
    }
}
