package dev.sagitta.compute.internal.run;

/// Tests whose answer is the sign bit of a number. The JIT turns `<` and `==` into branches, which random data defeats.
public final class Signs {
    private Signs() {}

    public static long nonZero(long value) {
        return value | -value;
    }

    /// Whether `a < b` as unsigned numbers: the borrow out of `a - b`.
    public static long below(long a, long b) {
        return borrow(a, b, a - b);
    }

    /// The borrow out of a subtraction of `b`, and perhaps of an earlier borrow, that gave `difference`.
    public static long borrow(long a, long b, long difference) {
        return (~a & b) | ((~a | b) & difference);
    }

    /// The answer as 1 or 0.
    public static long bit(long sign) {
        return sign >>> (Long.SIZE - 1);
    }
}
