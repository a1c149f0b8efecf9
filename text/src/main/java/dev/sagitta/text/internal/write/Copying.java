package dev.sagitta.text.internal.write;

import dev.sagitta.compute.internal.text.scan.Marks;
import dev.sagitta.core.internal.memory.Buffer;

/// The loops of [Weave]. Each fills a range of `out`, whose earlier rows are done.
interface Copying {
    int LENGTH_SHIFT = Long.SIZE - Byte.SIZE;

    void weave(Tokens[] columns, Tokens literals, int from, int to, Tokens out);

    /// `sides` has the two of each frame.
    void frame(Tokens tokens, Buffer choices, Tokens sides, int[] cuts, int from, int to, Tokens out);

    void escape(Tokens tokens, Marks marks, long[] escapes, int from, int to, Tokens out);
}
