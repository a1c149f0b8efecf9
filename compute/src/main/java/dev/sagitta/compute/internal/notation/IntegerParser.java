package dev.sagitta.compute.internal.notation;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.IntType;
import dev.sagitta.type.Types;

/// Reads an optional sign and then decimal digits, or `0x` and hexadecimal ones.
record IntegerParser(IntType type) implements Parser {
    @Override
    public Outcome parse(Buffer text, long from, long to, Buffer out, long row) {
        int first = Ascii.peek(text, from, to);
        long start = from + Ascii.signLength(first);
        long sign = Ascii.signMask(first);
        long magnitude = start < to && to - start <= Ascii.LONG_DIGITS ? Ascii.number(text, start, to) : -1;
        if (magnitude < 0) {
            return parseRare(text, start, to, sign, out, row);
        }
        long value = (magnitude ^ sign) - sign;
        out.set(row, type.bits() / Byte.SIZE, value);
        return value >= type.minValue() && value <= type.maxValue() ? Outcome.PARSED : Outcome.OUT_OF_RANGE;
    }

    @Override
    public boolean readsNumerals() {
        return true;
    }

    @Override
    public String wanted() {
        return "a whole number such as 1234";
    }

    private Outcome parseRare(Buffer text, long from, long to, long sign, Buffer out, long row) {
        boolean hex = to - from > 2 && text.getByte(from) == '0' && (text.getByte(from + 1) | 0x20) == 'x';
        int radix = hex ? 16 : 10;
        long magnitude = 0;
        boolean fits = true;
        for (long at = hex ? from + 2 : from; at < to; at++) {
            int digit = Character.digit(text.getByte(at), radix);
            if (digit < 0) {
                return Outcome.MALFORMED;
            }
            fits &= Math.unsignedMultiplyHigh(magnitude, radix) == 0;
            magnitude = magnitude * radix + digit;
            fits &= Long.compareUnsigned(magnitude, digit) >= 0;
        }
        long greatest = sign < 0 ? -type.minValue() : type.equals(Types.uint64()) ? -1 : type.maxValue();
        out.set(row, type.bits() / Byte.SIZE, (magnitude ^ sign) - sign);
        if (from >= to) {
            return Outcome.MALFORMED;
        }
        return fits && Long.compareUnsigned(magnitude, greatest) <= 0 ? Outcome.PARSED : Outcome.OUT_OF_RANGE;
    }
}
