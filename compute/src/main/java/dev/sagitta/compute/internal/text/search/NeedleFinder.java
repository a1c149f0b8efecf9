package dev.sagitta.compute.internal.text.search;

import dev.sagitta.compute.internal.text.scan.Marks;
import dev.sagitta.compute.internal.text.scan.Measure;
import dev.sagitta.compute.internal.text.scan.Needle;
import dev.sagitta.compute.internal.text.scan.Strings;
import dev.sagitta.core.internal.memory.Scope;

/// Finds plain text, by its [Marks].
public final class NeedleFinder extends Finder.Reversible {
    private final Marks marks;
    private final int length;

    public NeedleFinder(Needle needle, Strings text, Scope scratch) {
        marks = Marks.of(needle, text, scratch);
        length = needle.length();
    }

    @Override
    public boolean find(long rowStart, long from, long rowEnd) {
        start = marks.next(from, rowEnd);
        end = start + length;
        return end <= rowEnd;
    }

    @Override
    public boolean findLast(long rowStart, long before) {
        start = marks.afterLast(rowStart, Math.max(rowStart, before - length + 1)) - 1;
        end = start + length;
        return start >= rowStart;
    }

    @Override
    public Measure test() {
        return (_, rowStart, rowEnd) -> marks.any(rowStart, rowEnd - length + 1);
    }
}
