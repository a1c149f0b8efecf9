package dev.sagitta.compute.internal.text.scan;

import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Strides;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

/// Passes over the bytes of a whole piece. `from` is a multiple of 64.
public interface ByteLoop {
    /// So many bytes of a needle are always compared, as that is quicker than a branch on the first few.
    int MOST_PROBES = 8;

    /// In place of a needle's length, these give the other passes copies of their own, and so their own first strides.
    int FOR_CASES = 0;

    int FOR_SETS = -1;

    Shape<Integer, ByteLoop> SCALAR = new Shape<>(MethodHandles.lookup(), "ScalarBytes", ByteLoop.class);
    Shape<Integer, ByteLoop> VECTOR = new Shape<>(MethodHandles.lookup(), "VectorBytes", ByteLoop.class);

    static ByteLoop of(int needleLength) {
        return (Lanes.useMasks(Lane.signed(1)) ? VECTOR : SCALAR).of(Math.min(needleLength, MOST_PROBES));
    }

    /// Copies a piece's bytes to `out`, which has a word to spare, and changes the case of some ASCII letters.
    static void flipCase(Strings text, boolean lower, boolean upper, Buffer out) {
        ByteLoop loop = of(FOR_CASES);
        byte ignored = (byte) (lower && upper ? 'a' - 'A' : 0);
        byte first = (byte) (lower ? 'a' : 'A');
        Strides.forEach(loop, text.size(), (from, to) -> loop.flipCase(text.bytes(), from, to, ignored, first, out));
    }

    /// Writes whole words of [Marks].
    void mark(Needle needle, Buffer bytes, long from, long to, Buffer marks);

    /// The same for the members of a set, of which `table` is [ByteSet#byLowBits].
    void mark(ByteSet set, byte[] table, Buffer bytes, long from, long to, Buffer marks);

    /// Flips the bytes that, with the bits of `ignored` set, are among the 26 from `first`.
    void flipCase(Buffer bytes, long from, long to, byte ignored, byte first, Buffer out);
}
