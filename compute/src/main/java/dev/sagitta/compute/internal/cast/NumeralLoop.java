package dev.sagitta.compute.internal.cast;

import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Buffer;

/// Reads the numbers of at most eight bytes, as most counts and prices are, and leaves other text to a parser.
///
/// It has three steps, as the JIT stops inlining in a longer one. Each takes whole words of rows.
interface NumeralLoop {
    /// The constants of the loop.
    ///
    /// @param to a signed integer or a float, of 32 or 64 bits
    /// @param width of the offsets or views
    record Spec(Lane to, int width) {}

    /// Copies the first eight bytes of each row, which `text` must have, to `words`, and the sizes of views to `marks`.
    void gather(Buffer offsets, Buffer text, Buffer words, Buffer marks, long from, long to);

    /// Leaves only the digits in `words`, and their sign and point in `marks`. Clears the bits in `left` of the rows
    /// that are such numbers.
    void align(Buffer offsets, Buffer words, Buffer marks, Buffer left, long from, long to);

    /// Writes a number for every row.
    void convert(Buffer words, Buffer marks, Buffer out, long from, long to);
}
