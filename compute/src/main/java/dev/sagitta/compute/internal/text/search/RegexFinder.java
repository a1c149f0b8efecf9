package dev.sagitta.compute.internal.text.search;

import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.compute.internal.text.scan.Measure;
import dev.sagitta.core.internal.memory.Buffer;
import org.jspecify.annotations.Nullable;

/// Finds any pattern: one [Automaton] reads on to where the match ends, and another back to where it starts.
final class RegexFinder extends Finder {
    private final Outline outline;
    private final Automata automata;
    private final Buffer bytes;
    private final @Nullable NeedleFinder screen;

    /// What one thread has learnt of a pattern.
    record Automata(Automaton any, Automaton forwards, Automaton backwards) {
        Automata(Program forwards, Program backwards, boolean anchored) {
            this(
                    new Automaton(forwards, Automaton.Goal.ANY, anchored),
                    new Automaton(forwards, Automaton.Goal.PREFERRED, anchored),
                    new Automaton(backwards, Automaton.Goal.FARTHEST, true));
        }
    }

    /// `screen` finds the outline's needle.
    RegexFinder(Outline outline, Automata automata, Buffer bytes, @Nullable NeedleFinder screen) {
        this.outline = outline;
        this.automata = automata;
        this.bytes = bytes;
        this.screen = screen;
    }

    @Override
    public boolean find(long rowStart, long from, long rowEnd) {
        long earliest = earliest(rowStart, from, rowEnd);
        if (earliest < 0) {
            return false;
        }
        end = startsAtTheEnd() ? rowEnd : automata.forwards.run(bytes, rowStart, rowEnd, earliest, rowEnd);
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

    private boolean startsAtTheEnd() {
        return outline.atEnd() && !outline.atStart();
    }

    /// The first position from `from` at which a match could start, or -1.
    private long earliest(long rowStart, long from, long rowEnd) {
        if (screen == null) {
            return from;
        }
        return !screen.find(rowStart, from, rowEnd) ? -1 : outline.leads() ? screen.start : from;
    }
}
