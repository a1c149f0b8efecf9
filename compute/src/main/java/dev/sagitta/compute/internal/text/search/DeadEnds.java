package dev.sagitta.compute.internal.text.search;

import dev.sagitta.core.internal.memory.Buffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/// Finds the matches of one row in linear time, where each search would read far past its match.
///
/// In a row of a's, `a*b|a` reads to the end before it settles for one letter. The ways that it preferred led nowhere,
/// so they are followed beside the next search, which drops any way that joins one of them.
final class DeadEnds {
    private final Automaton automaton;
    private final Encoding encoding;
    private final Buffer bytes;
    private final long rowStart;
    private final long rowEnd;
    // The steps that lead to no match from this position.
    private Automaton.State dead;
    private long position;

    DeadEnds(Automaton automaton, Encoding encoding, Buffer bytes, long rowStart, long rowEnd) {
        this.automaton = automaton;
        this.encoding = encoding;
        this.bytes = bytes;
        this.rowStart = rowStart;
        this.rowEnd = rowEnd;
        dead = new Automaton.State(IntBuffer.allocate(0), Side.NOTHING, false);
        position = rowStart;
    }

    /// Where the first match from `from` on ends, or -1. `from` is not before the end of the last.
    long find(long from) {
        Automaton.State failing = dead;
        long failingAt = position;
        Automaton.State live = automaton.first(Side.before(bytes, rowStart, from));
        long found = -1;
        for (long at = from; ; at = encoding.next(bytes, at, rowEnd)) {
            for (; failingAt <= at && failingAt < rowEnd; failingAt = encoding.next(bytes, failingAt, rowEnd)) {
                failing = automaton.after(failing, bytes, failingAt, rowEnd);
            }
            Automaton.State next = automaton.after(live, bytes, at, rowEnd);
            BitSet joined = steps(failing).collect(BitSet::new, BitSet::set, BitSet::or);
            live = with(next, steps(next).filter(step -> !joined.get(step)));
            if (next.matched()) {
                // If this stays the match, every way that is still in the running fails.
                dead = with(next, IntStream.concat(steps(failing), steps(live)));
                position = failingAt;
                found = at;
            }
            if (!live.steps().hasRemaining()) {
                return found;
            }
        }
    }

    private static IntStream steps(Automaton.State state) {
        return Arrays.stream(state.steps().array());
    }

    private static Automaton.State with(Automaton.State state, IntStream steps) {
        return new Automaton.State(IntBuffer.wrap(steps.toArray()), state.behind(), false);
    }
}
