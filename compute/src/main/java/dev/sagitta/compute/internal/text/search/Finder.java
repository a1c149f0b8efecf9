package dev.sagitta.compute.internal.text.search;

import dev.sagitta.compute.internal.text.scan.Measure;
import dev.sagitta.core.internal.memory.Buffer;

/// Finds matches in the rows of one piece, on one thread.
public abstract class Finder {
    long start;
    long end;

    /// One that also searches from the right.
    public abstract static class Reversible extends Finder {
        /// Whether there is a match from `rowStart` up to `before`. It finds the last.
        public abstract boolean findLast(long rowStart, long before);
    }

    /// Whether a match starts at `from` or later in this row. It finds the first.
    public abstract boolean find(long rowStart, long from, long rowEnd);

    /// Where the match that was found starts.
    public final long start() {
        return start;
    }

    public final long end() {
        return end;
    }

    /// Where to look for the match after this one: past a character if it is empty, which may be past the row's end.
    public final long resume(Encoding encoding, Buffer bytes, long rowEnd) {
        return end > start ? end : end == rowEnd ? end + 1 : encoding.next(bytes, end, rowEnd);
    }

    /// A test of whether a row has a match, which may be quicker than finding it.
    public Measure test() {
        return (_, rowStart, rowEnd) -> find(rowStart, rowStart, rowEnd) ? 1 : 0;
    }
}
