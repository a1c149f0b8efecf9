package dev.sagitta.compute.internal.text.search;

import dev.sagitta.compute.internal.text.scan.CharacterSet;
import dev.sagitta.compute.internal.text.scan.Strings;
import dev.sagitta.core.internal.memory.Buffer;

/// Finds whole runs of the characters of a set.
public final class RunFinder extends Finder.Reversible {
    private final CharacterSet set;
    private final Buffer bytes;

    public RunFinder(CharacterSet set, Strings text) {
        this.set = set;
        this.bytes = text.bytes();
    }

    @Override
    public boolean find(long rowStart, long from, long rowEnd) {
        start = set.skip(false, bytes, from, rowEnd);
        end = set.skip(true, bytes, start, rowEnd);
        return start < end;
    }

    @Override
    public boolean findLast(long rowStart, long before) {
        end = set.skipBack(false, bytes, rowStart, before);
        start = set.skipBack(true, bytes, rowStart, end);
        return start < end;
    }
}
