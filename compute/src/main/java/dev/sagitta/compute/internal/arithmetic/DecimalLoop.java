package dev.sagitta.compute.internal.arithmetic;

import dev.sagitta.compute.internal.cast.Unscaled;
import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DecimalType;
import java.lang.invoke.MethodHandles;
import java.math.BigInteger;

/// Works in machine words where the values allow, and in `BigInteger`s where they do not.
final class DecimalLoop implements BinaryLoop {
    private static final DecimalArithmetic.Spec SPEC =
            Shape.constants(MethodHandles.lookup(), DecimalArithmetic.Spec.class);
    private static final Arithmetic OPERATION = SPEC.call().operation();
    private static final Unscaled LEFT = SPEC.left();
    private static final Unscaled RIGHT = SPEC.right();
    private static final Unscaled RESULT = SPEC.result();
    private static final int WORDS = RESULT.width() / Long.BYTES;
    private static final BigInteger FACTOR = BigInteger.TEN.pow(SPEC.shift());
    private static final long LONG_FACTOR = FACTOR.longValue();
    private static final double DOUBLE_FACTOR = FACTOR.doubleValue();
    // A value whose highest word is nearer zero than this has few enough digits.
    private static final long HIGH_WORD_LIMIT =
            RESULT.limit().shiftRight((WORDS - 1) * Long.SIZE).longValue();
    private static final boolean HAS_SPARE_DIGIT =
            RESULT.limit().compareTo(BigInteger.TEN.pow(DecimalType.maxPrecision(256))) < 0;

    @Override
    public long run(Buffer left, Buffer right, Buffer out, Bitmap valid, long from, long to) {
        for (long row = from; row < to; row++) {
            long i = SPEC.call().leftConstant() ? 0 : row;
            long j = SPEC.call().rightConstant() ? 0 : row;
            if (!inWords(left, i, right, j, out, row)) {
                if (!valid.get(row)) {
                    RESULT.setProduct(out, row, 0, 0);
                } else if (!exactly(LEFT.get(left, i), RIGHT.get(right, j), out, row)) {
                    return row;
                }
            }
        }
        return DONE;
    }

    /// Returns whether it stored the answer.
    private static boolean inWords(Buffer left, long i, Buffer right, long j, Buffer out, long row) {
        if (OPERATION == Arithmetic.ADD || OPERATION == Arithmetic.SUBTRACT) {
            return sum(left, i, right, j, out, row);
        }
        if (!LEFT.fitsLong(left, i) || !RIGHT.fitsLong(right, j)) {
            return false;
        }
        long a = LEFT.getLong(left, i);
        long b = RIGHT.getLong(right, j);
        if (OPERATION == Arithmetic.MULTIPLY) {
            RESULT.setProduct(out, row, a, b);
            return true;
        }
        return quotient(a, b, out, row);
    }

    /// Estimates in doubles, then corrects by the remainder, which is small enough to be exact modulo 2^64.
    private static boolean quotient(long a, long b, Buffer out, long row) {
        double dividend = Math.abs((double) a) * DOUBLE_FACTOR;
        double divisor = Math.abs((double) b);
        if (!(dividend < 0x1p110 && divisor < 0x1p60 && dividend < divisor * 0x1p62)) {
            return false;
        }
        long estimate = (long) (dividend / divisor);
        long remainder = Math.abs(a) * LONG_FACTOR - estimate * Math.abs(b);
        RESULT.setProduct(out, row, estimate + Math.floorDiv(remainder, Math.abs(b)), (a ^ b) >> (Long.SIZE - 1) | 1);
        return true;
    }

    /// Subtracts by adding the complement and one.
    private static boolean sum(Buffer left, long i, Buffer right, long j, Buffer out, long row) {
        long flip = OPERATION == Arithmetic.ADD ? 0 : -1;
        long carry = -flip;
        long overflow = 0;
        long sum = 0;
        for (int word = 0; word < WORDS; word++) {
            long a = left.getLong(i * WORDS + word);
            long b = right.getLong(j * WORDS + word) ^ flip;
            sum = a + b + carry;
            carry = ((a & b) | ((a | b) & ~sum)) >>> (Long.SIZE - 1);
            overflow = (a ^ sum) & (b ^ sum);
            out.setLong(row * WORDS + word, sum);
        }
        return overflow >= 0 && (HAS_SPARE_DIGIT || (sum < HIGH_WORD_LIMIT && sum > -HIGH_WORD_LIMIT));
    }

    private static boolean exactly(BigInteger a, BigInteger b, Buffer out, long row) {
        if (OPERATION == Arithmetic.DIVIDE) {
            return RESULT.set(
                    out,
                    row,
                    b.signum() == 0 ? RESULT.limit() : a.multiply(FACTOR).divide(b));
        }
        return RESULT.set(
                out,
                row,
                OPERATION == Arithmetic.MULTIPLY
                        ? a.multiply(b)
                        : OPERATION == Arithmetic.ADD ? a.add(b) : a.subtract(b));
    }
}
