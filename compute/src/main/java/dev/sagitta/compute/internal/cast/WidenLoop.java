package dev.sagitta.compute.internal.cast;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Buffer;

/// Converts numbers from one lane to another.
interface WidenLoop {
    record Spec(Lane from, Lane to) {
        /// Whether some value of `from` has no equal in `to`.
        boolean canFail() {
            return to.isFloat()
                    ? !from.isFloat() && from.bits() > exactBits()
                    : from.isUnsigned() && from.width() == to.width();
        }

        /// Up to 2 to this power, the target float holds every integer.
        int exactBits() {
            return to.width() == Double.BYTES ? Double.PRECISION : Float.PRECISION;
        }

        /// The Vector API cannot turn unsigned integers into floats, and narrowing is too rare to need it.
        boolean hasVectorForm() {
            return to.width() >= from.width() && !(from.isUnsigned() && (to.isFloat() || canFail()));
        }
    }

    /// Converts the rows from `from` up to `to`, and returns the first valid one that would change, or -1.
    long run(Buffer values, Buffer out, Bitmap valid, long from, long to);
}
