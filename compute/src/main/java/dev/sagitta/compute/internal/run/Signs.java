package dev.sagitta.compute.internal.run;

/// Tests whose answer is the sign bit of a number. The JIT turns `<` and `==` into branches, which random data
/// defeats.
public final class Signs {
    private Signs() {}

    public static long nonZero(long value) {
        return value | -value;
    }

    /// Whether `a < b` as unsigned numbers: the borrow out of `a - b`.
    public static long below(long a, long b) {
        return (~a & b) | ((~a | b) & (a - b));
    }

    public static long sumOverflows(long a, long b) {
        return (a ^ (a + b)) & (b ^ (a + b));
    }

    public static long productOverflows(long a, long b) {
        return nonZero(Math.multiplyHigh(a, b) ^ (a * b) >> (Long.SIZE - 1));
    }

    public static long unsignedProductOverflows(long a, long b) {
        return nonZero(Math.unsignedMultiplyHigh(a, b));
    }

    /// The answer as 1 or 0.
    public static long bit(long sign) {
        return sign >>> (Long.SIZE - 1);
    }
}
