package dev.sagitta.compute.internal.notation;

import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DecimalType;

/// Reads a number with an optional point and exponent, in time that grows only with its length.
///
/// @param exact whether to refuse decimals past the scale, or else to cut them off
record DecimalParser(DecimalType type, boolean exact) implements Parser {
    @Override
    public Outcome parse(Buffer text, long from, long to, Buffer out, long row) {
        int first = Ascii.peek(text, from, to);
        long start = from + Ascii.signLength(first);
        long sign = Ascii.signMask(first);
        long read = Numeral.readShort(text, start, to);
        int zeros = type.scale() - Numeral.shortScale(read);
        if (read == Numeral.NOT_SHORT || zeros < 0 || zeros > Ascii.LONG_DIGITS - Long.BYTES) {
            return parseLong(text, start, to, sign, out, row);
        }
        long magnitude = Numeral.shortDigits(read) * Ascii.powerOfTen(zeros);
        store((magnitude ^ sign) - sign, out, row);
        return magnitude < Ascii.powerOfTen(Math.min(type.precision(), Ascii.LONG_DIGITS))
                ? Outcome.PARSED
                : Outcome.OUT_OF_RANGE;
    }

    @Override
    public String wanted() {
        return "a number such as 1234.5";
    }

    private Outcome parseLong(Buffer text, long from, long to, long sign, Buffer out, long row) {
        Numeral numeral = Numeral.scan(text, from, to);
        if (numeral == null) {
            return Outcome.MALFORMED;
        }
        // How many of the written digits count whole units of the scale, and how many of those must be zeros.
        long wholeDigits = numeral.point() - numeral.start();
        long kept = wholeDigits + numeral.exponent() + type.scale();
        long excess = kept - type.precision();
        store(0, out, row);
        Outcome whole = append(text, numeral.start(), numeral.point(), excess, kept, out, row);
        Outcome fraction =
                append(text, numeral.fraction(), numeral.end(), excess - wholeDigits, kept - wholeDigits, out, row);
        long zeros = Math.min(type.precision(), numeral.lastPower() + type.scale());
        for (; zeros > 0; zeros -= Ascii.LONG_DIGITS) {
            multiplyAdd(Ascii.powerOfTen((int) Math.min(zeros, Ascii.LONG_DIGITS)), 0, out, row);
        }
        if (sign < 0) {
            negate(out, row);
        }
        return whole == Outcome.PARSED ? fraction : whole;
    }

    /// Appends the digits of a range from the one numbered `excess` up to `kept`, and looks at those on either side.
    private Outcome append(Buffer text, long from, long to, long excess, long kept, Buffer out, long row) {
        long start = from + Math.clamp(excess, 0, to - from);
        long end = from + Math.clamp(kept, 0, to - from);
        for (long at = start; at < end; at += Ascii.LONG_DIGITS) {
            int count = (int) Math.min(end - at, Ascii.LONG_DIGITS);
            multiplyAdd(Ascii.powerOfTen(count), Ascii.number(text, at, at + count), out, row);
        }
        if (!areZeros(text, from, start)) {
            return Outcome.OUT_OF_RANGE;
        }
        return exact && !areZeros(text, end, to) ? Outcome.TOO_PRECISE : Outcome.PARSED;
    }

    private static boolean areZeros(Buffer text, long from, long to) {
        long at = from;
        while (at < to && text.getByte(at) == '0') {
            at++;
        }
        return at == to;
    }

    private void store(long value, Buffer out, long row) {
        out.set(row * words(), wordBytes(), value);
        for (int word = 1; word < words(); word++) {
            out.setLong(row * words() + word, value >> (Long.SIZE - 1));
        }
    }

    private void multiplyAdd(long factor, long addend, Buffer out, long row) {
        long carry = addend;
        for (long index = row * words(); index < (row + 1) * words(); index++) {
            long word = out.getUnsigned(index, wordBytes());
            long low = word * factor + carry;
            carry = Math.unsignedMultiplyHigh(word, factor) + Signs.bit(Signs.below(low, carry));
            out.set(index, wordBytes(), low);
        }
    }

    private void negate(Buffer out, long row) {
        long carry = 1;
        for (long index = row * words(); index < (row + 1) * words(); index++) {
            long word = ~out.getSigned(index, wordBytes()) + carry;
            carry &= word == 0 ? 1 : 0;
            out.set(index, wordBytes(), word);
        }
    }

    private int words() {
        return Math.max(1, type.bits() / Long.SIZE);
    }

    private int wordBytes() {
        return Math.min(type.bits(), Long.SIZE) / Byte.SIZE;
    }
}
