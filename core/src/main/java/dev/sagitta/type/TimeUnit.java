package dev.sagitta.type;

/// The tick of a time, timestamp or duration.
public enum TimeUnit {
    SECOND("s", 1),
    MILLISECOND("ms", 1_000),
    MICROSECOND("us", 1_000_000),
    NANOSECOND("ns", 1_000_000_000);

    private final String symbol;
    private final long perSecond;

    TimeUnit(String symbol, long perSecond) {
        this.symbol = symbol;
        this.perSecond = perSecond;
    }

    public String symbol() {
        return symbol;
    }

    public long perSecond() {
        return perSecond;
    }

    public long perDay() {
        return perSecond * 86_400;
    }

    /// The length of one tick in nanoseconds.
    public long nanos() {
        return NANOSECOND.perSecond / perSecond;
    }
}
