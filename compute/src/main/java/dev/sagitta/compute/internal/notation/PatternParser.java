package dev.sagitta.compute.internal.notation;

import dev.sagitta.compute.internal.time.Weeks;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.values.Civil;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.TimestampType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads timestamps in a format of `strptime`. A date that does not exist, or whose fields disagree, is refused.
public final class PatternParser implements Parser {
    private static final String LETTERS = "aAbBdefhHIjklmMpPsSuwyYz";
    private static final byte[][] HALVES = {Ascii.bytes("am"), Ascii.bytes("pm")};
    private static final int UNKNOWN = -1;
    // As in POSIX.
    private static final int DEFAULT_YEAR = 1900;
    private static final int FIRST_SHORT_YEAR = 69;

    private final String format;
    private final Directive[] steps;
    private final TimestampType type;
    private final @Nullable FixedPattern fixed;
    private final boolean secondsHaveDecimals;
    private final boolean twelveHours;
    private final boolean hasWholeDate;

    public PatternParser(String format, TimeUnit unit) {
        List<Directive> compiled = Directive.compile(format, LETTERS);
        this.format = format;
        steps = compiled.toArray(Directive[]::new);
        type = new TimestampType(unit, Directive.anyOf(compiled, "z" + Directive.COLON_OFFSET) ? "UTC" : null);
        secondsHaveDecimals = !Directive.anyOf(compiled, "f") && !format.contains("%S.") && !format.contains("%T.");
        fixed = FixedPattern.of(compiled, unit.perSecond());
        twelveHours = Directive.anyOf(compiled, "Il");
        hasWholeDate = Directive.anyOf(compiled, "Yy")
                && (Directive.anyOf(compiled, "j")
                        || (Directive.anyOf(compiled, "de") && Directive.anyOf(compiled, "mbBh")));
        if (Directive.anyOf(compiled, "pP") && !twelveHours) {
            throw new ArgumentException("%p goes with %I, the hour from 1 to 12").at("option format");
        }
    }

    /// With the zone UTC if the format has an offset.
    public TimestampType type() {
        return type;
    }

    /// Whether the format has more than a date.
    public boolean hasTime() {
        return Directive.anyOf(List.of(steps), "HkIlMSfsz" + Directive.COLON_OFFSET);
    }

    @Override
    public Outcome parse(Buffer text, long from, long to, Buffer out, long row) {
        return fixed != null && fixed.parse(text, from, to, out, row)
                ? Outcome.PARSED
                : parseSteps(text, from, to, out, row);
    }

    private Outcome parseSteps(Buffer text, long from, long to, Buffer out, long row) {
        Reading reading = new Reading(text, from, to);
        for (int i = 0; i < steps.length && reading.outcome == Outcome.PARSED; i++) {
            reading.take(steps[i]);
        }
        if (reading.outcome != Outcome.PARSED) {
            return reading.outcome;
        }
        return reading.at == to ? reading.store(out, row) : Outcome.MALFORMED;
    }

    @Override
    public String wanted() {
        return "in the format \"" + format + '"';
    }

    /// The fields of one text so far.
    private final class Reading {
        private final Buffer text;
        private final long to;
        private long at;
        private Outcome outcome = Outcome.PARSED;
        private int year = DEFAULT_YEAR;
        private int month = UNKNOWN;
        private int day = UNKNOWN;
        private int dayOfYear = UNKNOWN;
        private int weekday = UNKNOWN;
        private int hour;
        private int half;
        private int minute;
        private int second;
        private long fraction;
        private long offset;
        private long epochSecond = Long.MIN_VALUE;

        Reading(Buffer text, long from, long to) {
            this.text = text;
            this.at = from;
            this.to = to;
        }

        void take(Directive step) {
            switch (step.letter()) {
                case Directive.LITERAL -> literal(step.literal());
                case 'Y' -> year = number(4, 0, 9999);
                case 'y' -> year = DEFAULT_YEAR + FIRST_SHORT_YEAR + (number(2, 0, 99) + 100 - FIRST_SHORT_YEAR) % 100;
                case 'm' -> month = number(2, 1, 12);
                case 'b', 'B', 'h' -> month = name(Names.ENGLISH.months) % 12 + 1;
                case 'd', 'e' -> day = number(2, 1, 31);
                case 'j' -> dayOfYear = number(3, 1, 366);
                case 'a', 'A' -> weekday = name(Names.ENGLISH.weekdays) % 7;
                case 'u' -> weekday = number(1, 1, 7) - 1;
                case 'w' -> weekday = (number(1, 0, 6) + 6) % 7;
                case 'H', 'k' -> hour = number(2, 0, 23);
                case 'I', 'l' -> hour = number(2, 1, 12) % 12;
                case 'p', 'P' -> half = name(HALVES);
                case 'M' -> minute = number(2, 0, 59);
                case 'S', Directive.WHOLE_SECONDS -> seconds();
                case 'f' -> decimals();
                case 's' -> epochSeconds();
                default -> offset();
            }
        }

        Outcome store(Buffer out, long row) {
            long perSecond = type.unit().perSecond();
            if (epochSecond != Long.MIN_VALUE) {
                long days = Civil.floorDiv(epochSecond, Civil.SECONDS_PER_DAY);
                return Iso.store(
                        days, (epochSecond - days * Civil.SECONDS_PER_DAY) * perSecond + fraction, perSecond, out, row);
            }
            long days = dayOfYear == UNKNOWN
                    ? Civil.days(year, Math.max(month, 1), Math.max(day, 1))
                    : Civil.days(year, 1, dayOfYear);
            boolean exists = dayOfYear == UNKNOWN
                    ? Civil.exists(year, Math.max(month, 1), Math.max(day, 1))
                    : Civil.year(days) == year && agrees(month, Civil.month(days)) && agrees(day, Civil.day(days));
            if (!exists || (hasWholeDate && weekday != UNKNOWN && weekday != Civil.dayOfWeek(days, Weeks.MONDAY))) {
                return Outcome.NO_SUCH_TIME;
            }
            long seconds = (hour + 12L * half) * 3600 + minute * 60L + second - offset;
            return Iso.store(days, seconds * perSecond + fraction, perSecond, out, row);
        }

        private static boolean agrees(int given, long actual) {
            return given == UNKNOWN || given == actual;
        }

        /// White space in the format stands for any amount of it.
        private void literal(byte expected) {
            if (Ascii.isSpace(expected)) {
                at = Ascii.skipSpace(text, at, to);
            } else {
                require(Ascii.peek(text, at++, to) == (expected & 0xFF), Outcome.MALFORMED);
            }
        }

        private int number(int digits, int least, int greatest) {
            long start = Ascii.skipSpace(text, at, to);
            long end = Math.min(to, start + digits);
            long next = start;
            int value = 0;
            for (; Ascii.isDigit(Ascii.peek(text, next, end)); next++) {
                value = 10 * value + text.getByte(next) - '0';
            }
            at = next;
            // The year of "1/2/24" is not 24.
            require(next - start >= (digits == 4 ? 4 : 1), Outcome.MALFORMED);
            require(value >= least && value <= greatest, Outcome.NO_SUCH_TIME);
            return value;
        }

        private int name(byte[][] names) {
            for (int i = 0; i < names.length; i++) {
                if (Ascii.startsWith(text, at, to, names[i])) {
                    at += names[i].length;
                    return i;
                }
            }
            require(false, Outcome.MALFORMED);
            return 0;
        }

        private void seconds() {
            second = number(2, 0, 59);
            if (secondsHaveDecimals && Ascii.peek(text, at, to) == '.') {
                at++;
                decimals();
            }
        }

        private void decimals() {
            long end = Ascii.digitsEnd(text, at, to);
            fraction = Iso.fraction(text, at, end, type.unit().perSecond(), true);
            passTo(end, fraction);
        }

        private void epochSeconds() {
            boolean negative = Ascii.peek(text, at, to) == '-';
            at += negative ? 1 : 0;
            long end = Ascii.digitsEnd(text, at, to);
            require(end - at <= Ascii.LONG_DIGITS, Outcome.OUT_OF_RANGE);
            epochSecond = (negative ? -1 : 1) * Ascii.number(text, at, end);
            passTo(end, 0);
        }

        private void offset() {
            long end = Iso.offsetEnd(text, at, to);
            offset = Iso.offset(text, at, end);
            passTo(end, offset);
        }

        /// Moves past a part that must not be empty, and that gave this value.
        private void passTo(long end, long read) {
            require(end > at, Outcome.MALFORMED);
            require(!Iso.failed(read), Iso.outcome(read));
            at = end;
        }

        private void require(boolean condition, Outcome otherwise) {
            if (!condition && outcome == Outcome.PARSED) {
                outcome = otherwise;
            }
        }
    }
}
