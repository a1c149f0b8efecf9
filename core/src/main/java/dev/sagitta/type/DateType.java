package dev.sagitta.type;

import dev.sagitta.core.TypeException;

/// Calendar days since 1970: in 32 bits counted as days, in 64 bits as milliseconds.
public record DateType(int bits) implements DataType {
    public DateType {
        if (bits != 32 && bits != 64) {
            throw new TypeException("a date has 32 or 64 bits, not " + bits);
        }
    }

    /// How much the stored number grows from one day to the next.
    public long perDay() {
        return bits == 32 ? 1 : TimeUnit.MILLISECOND.perDay();
    }

    @Override
    public String toString() {
        return "date" + bits;
    }
}
