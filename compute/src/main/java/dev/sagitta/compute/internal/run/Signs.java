package dev.sagitta.compute.internal.run;

/// Tests whose answer is the sign bit of a number. The JIT turns `<` and `==` into branches, which random data defeats.
public final class Signs {
    private Signs() {}

    public static long nonZero(long value) {
        return value | -value;
    }

    /// Whether `a < b` as unsigned numbers: the borrow out of `a - b`.
    public static long below(long a, long b) {
        return (~a & b) | ((~a | b) & (a - b));
    }

    /// The answer as 1 or 0.
    public static long bit(long sign) {
        return sign >>> (Long.SIZE - 1);
    }
}
