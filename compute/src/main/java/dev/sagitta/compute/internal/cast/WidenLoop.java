package dev.sagitta.compute.internal.cast;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Species;
import dev.sagitta.core.internal.memory.Buffer;

/// Converts numbers from one lane to another.
interface WidenLoop {
    /// The constants of the loop.
    ///
    /// @param factor what each value is multiplied by, which is 1 unless signed integers become 64-bit ones
    record Spec(Lane from, Lane to, long factor) {
        /// Up to this magnitude, the vector loop converts every value exactly.
        long safeMagnitude() {
            if (to.isFloat()) {
                return to.width() == Double.BYTES ? Species.BIASED_MAGNITUDE : 1L << Float.PRECISION;
            }
            return Long.MAX_VALUE / factor;
        }

        /// Whether some value of `from` has no equal in `to`.
        boolean canFail() {
            if (from.isFloat() || from.equals(to)) {
                return factor > 1;
            }
            return from.width() == Long.BYTES || 1L << from.bits() > safeMagnitude();
        }

        /// Narrowing, and unsigned values that no signed lane holds, are too rare to need one.
        boolean hasVectorForm() {
            return from.isUnsigned() ? to.width() > from.width() : to.width() >= from.width();
        }
    }

    /// Converts the rows from `from` up to `to`, and returns the first valid one that would change, or -1.
    long run(Buffer values, Buffer out, Bitmap valid, long from, long to);
}
