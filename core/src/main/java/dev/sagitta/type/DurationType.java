package dev.sagitta.type;

/// Exact lengths of time.
public record DurationType(TimeUnit unit) implements DataType {
    @Override
    public String toString() {
        return "duration[" + unit.symbol() + "]";
    }
}
