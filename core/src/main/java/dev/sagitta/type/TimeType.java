package dev.sagitta.type;

/// Times of day, since midnight.
public record TimeType(TimeUnit unit) implements DataType {
    public int bits() {
        return unit == TimeUnit.SECOND || unit == TimeUnit.MILLISECOND ? 32 : 64;
    }

    @Override
    public String toString() {
        return "time" + bits() + "[" + unit.symbol() + "]";
    }
}
