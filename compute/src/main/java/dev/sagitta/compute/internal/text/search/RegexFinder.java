package dev.sagitta.compute.internal.text.search;

import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.compute.internal.text.scan.Marks;
import dev.sagitta.compute.internal.text.scan.Measure;
import dev.sagitta.core.internal.memory.Buffer;
import org.jspecify.annotations.Nullable;

/// Finds any pattern: one [Automaton] reads on to where the match ends, and another back to where it starts.
final class RegexFinder extends Finder {
    // How many times over a row's bytes may be read again before the slower search that never does takes over.
    private static final int MOST_REREADINGS = 32;

    private final Outline outline;
    private final Automata automata;
    private final Encoding encoding;
    private final Buffer bytes;
    private final @Nullable NeedleFinder screen;
    private final @Nullable Marks starts;
    private long reread;
    private @Nullable DeadEnds deadEnds;

    /// What one thread has learnt of a pattern.
    record Automata(Automaton any, Automaton forwards, Automaton backwards) {
        Automata(Program forwards, Program backwards, boolean anchored) {
            this(
                    new Automaton(forwards, Automaton.Goal.ANY, anchored),
                    new Automaton(forwards, Automaton.Goal.PREFERRED, anchored),
                    new Automaton(backwards, Automaton.Goal.FARTHEST, true));
        }
    }

    /// `screen` finds the outline's needle, and `starts` marks where a match may start.
    RegexFinder(
            Outline outline,
            Automata automata,
            Encoding encoding,
            Buffer bytes,
            @Nullable NeedleFinder screen,
            @Nullable Marks starts) {
        this.outline = outline;
        this.automata = automata;
        this.encoding = encoding;
        this.bytes = bytes;
        this.screen = screen;
        this.starts = starts;
    }

    @Override
    public boolean find(long rowStart, long from, long rowEnd) {
        if (from == rowStart) {
            reread = 0;
            deadEnds = null;
        }
        long earliest = earliest(rowStart, from, rowEnd);
        if (earliest < 0) {
            return false;
        }
        end = startsAtTheEnd() ? rowEnd : matchEnd(rowStart, earliest, rowEnd);
        if (end < 0) {
            return false;
        }
        start = outline.atStart() ? rowStart : automata.backwards.run(bytes, rowStart, rowEnd, end, earliest);
        return start >= 0;
    }

    @Override
    public Measure test() {
        if (startsAtTheEnd()) {
            return super.test();
        }
        return (_, rowStart, rowEnd) -> {
            long earliest = earliest(rowStart, rowStart, rowEnd);
            return earliest < 0 ? 0 : Signs.bit(~automata.any.run(bytes, rowStart, rowEnd, earliest, rowEnd));
        };
    }

    private long matchEnd(long rowStart, long from, long rowEnd) {
        if (reread > MOST_REREADINGS * (rowEnd - rowStart)) {
            if (deadEnds == null) {
                deadEnds = new DeadEnds(automata.forwards, encoding, bytes, rowStart, rowEnd);
            }
            return deadEnds.find(from);
        }
        long found = automata.forwards.run(bytes, rowStart, rowEnd, from, rowEnd);
        reread += automata.forwards.reach() - found;
        return found;
    }

    private boolean startsAtTheEnd() {
        return outline.atEnd() && !outline.atStart();
    }

    /// The first position from `from` at which a match could start, or -1.
    private long earliest(long rowStart, long from, long rowEnd) {
        if (screen != null && !screen.find(rowStart, from, rowEnd)) {
            return -1;
        }
        if (starts != null) {
            long first = starts.next(from, rowEnd);
            return first < rowEnd ? first : -1;
        }
        return screen != null && outline.leads() ? screen.start : from;
    }
}
