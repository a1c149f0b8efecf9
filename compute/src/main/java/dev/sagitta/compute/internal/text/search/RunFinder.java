package dev.sagitta.compute.internal.text.search;

import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.compute.internal.text.scan.CharacterSet;
import dev.sagitta.compute.internal.text.scan.Measure;
import dev.sagitta.compute.internal.text.scan.Runs;
import dev.sagitta.compute.internal.text.scan.Strings;
import dev.sagitta.core.internal.memory.Scope;

/// Finds whole runs of the characters of a set.
public final class RunFinder extends Finder.Reversible {
    private final Runs gaps;
    private final Runs members;

    public RunFinder(CharacterSet set, Strings text, Scope scratch) {
        gaps = Runs.throughout(set, false, text, scratch);
        members = Runs.throughout(set, true, text, scratch);
    }

    @Override
    public boolean find(long rowStart, long from, long rowEnd) {
        start = gaps.end(from, rowEnd);
        end = members.end(start, rowEnd);
        return start < end;
    }

    @Override
    public boolean findLast(long rowStart, long before) {
        end = gaps.start(rowStart, before);
        start = members.start(rowStart, end);
        return start < end;
    }

    @Override
    public Measure test() {
        return (_, rowStart, rowEnd) -> Signs.bit(gaps.end(rowStart, rowEnd) - rowEnd);
    }
}
