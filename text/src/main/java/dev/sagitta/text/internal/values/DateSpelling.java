package dev.sagitta.text.internal.values;

import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.compute.internal.notation.Names;
import dev.sagitta.core.internal.memory.Buffer;
import java.time.Month;

/// Dates such as `2024/1/31`, `31 Jan 2024`, `January 31, 2024` and `31/01/2024`, perhaps with a time such as `5:30
/// PM`.
///
/// @param dotsMeanDayFirst whether `03.04.2024` leaves no doubt
record DateSpelling(Order order, boolean dotsMeanDayFirst) implements Spelling {
    /// What to make of two small numbers before a year.
    enum Order {
        /// Refuse them.
        CERTAIN,
        /// Take them only if both could be the month.
        EITHER,
        DAY_FIRST,
        MONTH_FIRST,
        /// Take only dates whose year has two digits, in either order.
        SHORT_YEAR
    }

    private static final int MONTHS = 12;
    private static final int YEAR_DIGITS = 4;
    private static final byte[] AM = Ascii.bytes("am");
    private static final byte[] PM = Ascii.bytes("pm");
    private static final byte[] UTC = Ascii.bytes("utc");

    @Override
    public boolean keepsPlain() {
        return order != Order.SHORT_YEAR;
    }

    @Override
    public int rewrite(Buffer text, long from, long to, Buffer out) {
        Reading reading = new Reading(text, from, to, out);
        return reading.date() && (reading.at == to || reading.time()) ? reading.length : 0;
    }

    /// A number and its digits, or a month's name, which has none.
    private record Part(int value, int digits) {
        static final Part NONE = new Part(-1, -1);

        boolean isName() {
            return digits == 0;
        }

        boolean isSmall() {
            return digits == 1 || digits == 2;
        }
    }

    private final class Reading {
        private final Buffer text;
        private final long to;
        private final Buffer out;
        private long at;
        private int length;

        Reading(Buffer text, long from, long to, Buffer out) {
            this.text = text;
            this.at = from;
            this.to = to;
            this.out = out;
        }

        boolean date() {
            Part first = part();
            int mark = mark();
            Part second = first.digits < 0 || mark < 0 ? Part.NONE : part();
            boolean named = first.isName() || second.isName();
            int otherMark = mark();
            if (second.digits < 0 || otherMark < 0 || (!named && (mark != otherMark || mark == ' '))) {
                return false;
            }
            Part third = part();
            if (order == Order.SHORT_YEAR) {
                // With dots it may be a version. The year 2000 has every day.
                Part year = new Part(2000, YEAR_DIGITS);
                boolean dayFirst = second.isName() || (!first.isName() && second.value <= MONTHS);
                return third.digits == 2
                        && (mark != '.' || (first.digits == 2 && second.digits == 2))
                        && (dayFirst ? write(year, second, first) : write(year, first, second));
            }
            if (first.digits == YEAR_DIGITS) {
                return write(first, second, third);
            }
            if (named || (mark == '.' && dotsMeanDayFirst && order != Order.MONTH_FIRST)) {
                return first.isName() ? write(third, first, second) : write(third, second, first);
            }
            return switch (order) {
                case DAY_FIRST -> write(third, second, first);
                case MONTH_FIRST -> write(third, first, second);
                default -> order == Order.EITHER && first.value <= MONTHS && write(third, second, first);
            };
        }

        /// Decimals and an offset are left as they are.
        boolean time() {
            if (!skip('T') && mark() != ' ') {
                return false;
            }
            Part hour = part();
            long minutes = at;
            while (Ascii.isDigit(peek()) || peek() == ':' || peek() == '.') {
                at++;
            }
            long end = at;
            skip(' ');
            boolean afternoon = skip(PM);
            boolean halves = afternoon || skip(AM);
            if (!hour.isSmall() || end == minutes || (halves && (hour.value < 1 || hour.value > MONTHS))) {
                return false;
            }
            append(' ');
            append(halves ? hour.value % MONTHS + (afternoon ? MONTHS : 0) : hour.value, 2);
            copy(minutes, end);
            skip(' ');
            if (skip(UTC)) {
                append('Z');
            }
            copy(at, to);
            return true;
        }

        private boolean write(Part year, Part month, Part day) {
            if (year.digits != YEAR_DIGITS || !(month.isName() || month.isSmall()) || !day.isSmall()) {
                return false;
            }
            append(year.value, YEAR_DIGITS);
            append('-');
            append(month.value, 2);
            append('-');
            append(day.value, 2);
            return true;
        }

        private Part part() {
            long start = at;
            int value = 0;
            for (; Ascii.isDigit(peek()) && at - start <= YEAR_DIGITS; at++) {
                value = 10 * value + peek() - '0';
            }
            if (at > start) {
                return new Part(value, (int) (at - start));
            }
            byte[][] names = Names.ENGLISH.months;
            for (int i = 0; i < names.length; i++) {
                if (skip(names[i])) {
                    // "Sept" is as common as "Sep".
                    at += i % MONTHS == Month.SEPTEMBER.getValue() - 1 && peek() == 't' ? 1 : 0;
                    return new Part(i % MONTHS + 1, 0);
                }
            }
            return Part.NONE;
        }

        /// What stands between two parts, or -1. A comma or a dot before a space counts as that space.
        private int mark() {
            int mark = peek();
            if (mark != '/' && mark != '-' && mark != '.' && mark != ',' && mark != ' ') {
                return -1;
            }
            at++;
            return (mark == ',' || mark == '.') && skip(' ') ? ' ' : mark == ',' ? -1 : mark;
        }

        private int peek() {
            return Ascii.peek(text, at, to);
        }

        private boolean skip(char character) {
            boolean there = peek() == character;
            at += there ? 1 : 0;
            return there;
        }

        private boolean skip(byte[] word) {
            boolean there = Ascii.startsWith(text, at, to, word);
            at += there ? word.length : 0;
            return there;
        }

        private void copy(long from, long end) {
            for (long index = from; index < end; index++) {
                append(text.getByte(index));
            }
        }

        private void append(int character) {
            out.setByte(length++, (byte) character);
        }

        private void append(int value, int digits) {
            for (int digit = digits - 1; digit >= 0; digit--) {
                append('0' + (int) (value / Ascii.powerOfTen(digit) % 10));
            }
        }
    }
}
