package dev.sagitta.compute.internal.select;

import dev.sagitta.core.internal.memory.Buffer;

/// Copies the values of one width whose bits are set.
interface FilterLoop {
    /// `from` is a multiple of 64, and `keep` has no bit set past its last row.
    /// `out` has room for exactly the values that are kept from `from` up to `to`.
    void run(Buffer values, Buffer keep, long from, long to, Buffer out);
}
