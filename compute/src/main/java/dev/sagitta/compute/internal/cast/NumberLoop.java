package dev.sagitta.compute.internal.cast;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Buffer;

/// Converts numbers from one lane to another.
interface NumberLoop {
    /// What becomes of a part that the result cannot keep: a remainder, a fraction, or the last bits of an integer.
    enum Loss {
        REFUSE,
        TRUNCATE,
        FLOOR
    }

    /// The constants of the loop. An integer is divided, then checked, then multiplied.
    ///
    /// @param least with `greatest`, the integers that pass; every long, if values are to wrap
    record Spec(Lane from, Lane to, Loss loss, long divisor, long factor, long least, long greatest) {
        static Spec of(Lane from, Lane to, boolean safe) {
            Spec wrapping =
                    new Spec(from, to, safe ? Loss.REFUSE : Loss.TRUNCATE, 1, 1, Long.MIN_VALUE, Long.MAX_VALUE);
            if (to.isFloat() || (from.isUnsigned() && from.equals(to)) || !(safe || from.isFloat())) {
                return wrapping;
            }
            // The upper half of uint64 reads as negative.
            return wrapping.within(from.isUnsigned() ? 0 : least(to), greatest(to));
        }

        /// Counts in another unit: divided by `by`, and multiplied by `times`.
        Spec scaled(long by, long times, Loss remainder) {
            boolean wraps = loss != Loss.REFUSE;
            return new Spec(
                    from, to, remainder, by, times, least / (wraps ? 1 : times), greatest / (wraps ? 1 : times));
        }

        Spec within(long low, long high) {
            return new Spec(from, to, loss, divisor, factor, Math.max(least, low), Math.min(greatest, high));
        }

        /// Whether some value of `from` is refused.
        boolean canFail() {
            if (from.isFloat()) {
                return loss == Loss.REFUSE && !(to.isFloat() && to.width() >= from.width());
            }
            if (to.isFloat()) {
                return loss == Loss.REFUSE && !allWithin(-quickMagnitude(), quickMagnitude());
            }
            return (loss == Loss.REFUSE && divisor > 1) || !allWithin(least, greatest);
        }

        /// Whether all integers of `from`, as they read into a long, lie between these.
        boolean allWithin(long low, long high) {
            return (from.width() == Long.BYTES ? Long.MIN_VALUE : least(from)) >= low && greatest(from) <= high;
        }

        /// Up to this magnitude, integers become floats exactly, and with vectors too.
        long quickMagnitude() {
            return switch (to.width()) {
                case Double.BYTES -> (1L << (Double.PRECISION - 2)) - 1;
                case Float.BYTES -> 1L << Float.PRECISION;
                default -> 1L << 11;
            };
        }

        /// Whether the result has the bytes of the input.
        boolean keepsBytes() {
            return from.width() == to.width()
                    && from.isFloat() == to.isFloat()
                    && divisor == factor
                    && (divisor == 1 || loss == Loss.REFUSE);
        }

        static long least(Lane integer) {
            return integer.isUnsigned() ? 0 : -1L << (integer.bits() - 1);
        }

        static long greatest(Lane integer) {
            return -1L >>> Math.max(1, Long.SIZE - integer.bits() + (integer.isUnsigned() ? 0 : 1));
        }
    }

    /// Converts the rows from `from` up to `to`, and returns the first valid one that is refused, or -1.
    long run(Buffer values, Buffer out, Bitmap valid, long from, long to);
}
