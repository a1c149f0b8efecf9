package dev.sagitta.parquet.internal.encoding;

import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

/// Copies short byte arrays as blocks of one size, which avoids a branch on their length.
///
/// Each loop returns the first row that it cannot copy so. A call in the loop would slow all the other rows.
interface ShortCopies {
    Shape<Spec, ShortCopies> LOOP = new Shape<>(MethodHandles.lookup(), "ShortCopiesLoop", ShortCopies.class);

    record Spec(int block, boolean vectors) {}

    /// For values of this length on average.
    static ShortCopies of(long meanSize) {
        return LOOP.of(new Spec(Lanes.blockFor(meanSize), Lanes.useMasks(Lane.signed(1))));
    }

    /// From the plain encoding, of which row `first` starts at `start`. Row 0 lands at `landing`, the start of `out`.
    int fromPlain(Buffer plain, long start, int first, int end, Buffer out, long landing, Buffer ends);

    /// From a dictionary with a block to spare. Row `first` lands at `start`.
    int fromEntries(Buffer entries, Buffer bounds, Buffer indices, int first, int end, Buffer out, long start);

    /// To the plain encoding, in which each row lands as far on as in `data`, and the lengths before it further.
    int toPlain(Buffer data, long[] starts, long base, int first, int end, Buffer out);
}
