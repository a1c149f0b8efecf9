package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.text.scan.Characters;
import dev.sagitta.compute.internal.text.scan.Marks;
import dev.sagitta.compute.internal.text.scan.Needle;
import dev.sagitta.compute.internal.text.scan.Strings;
import dev.sagitta.compute.internal.text.search.Encoding;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import org.jspecify.annotations.Nullable;

/// Turns the indices of slices into positions in the rows of one piece. A negative index counts from a row's end.
///
/// @param continuations null if indices count bytes
record Positions(Buffer bytes, @Nullable Marks continuations) {
    static Positions of(Encoding unit, Strings text, Scope scratch) {
        return new Positions(
                text.bytes(), unit == Encoding.BYTES ? null : Marks.of(Needle.CONTINUATION, text, scratch));
    }

    /// Where an index lies among so many units.
    static long clamped(long length, long index) {
        return index >= 0 ? Math.min(length, index) : Math.max(0, length + index);
    }

    /// Whether a row's positions are found without a loop.
    boolean isQuick(long start, long end) {
        return continuations == null || end - start <= Marks.WINDOW;
    }

    /// Whether each unit in this span is one byte.
    boolean areBytes(long from, long to) {
        return continuations == null || continuations.any(from, to) == 0;
    }

    /// `quick` is true only for a row that [#isQuick]. As a constant, it keeps the loops out of the caller.
    long find(boolean quick, long start, long end, long index) {
        if (continuations == null) {
            return start + clamped(end - start, index);
        }
        if (quick || isQuick(start, end)) {
            long inside = continuations.window(start, end - start);
            long characters = clamped(end - start - Long.bitCount(inside), index);
            return start + Long.numberOfTrailingZeros(Long.expand(1L << characters, ~inside));
        }
        return index >= 0 ? Characters.forward(bytes, start, end, index) : Characters.back(bytes, start, end, -index);
    }
}
