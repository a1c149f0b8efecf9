package dev.sagitta.compute.internal.text.search;

import dev.sagitta.compute.internal.text.scan.CharacterSet;
import dev.sagitta.compute.internal.text.scan.Characters;
import dev.sagitta.compute.internal.text.scan.Runs;
import dev.sagitta.compute.internal.text.scan.Strings;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;

/// Finds single characters of a set.
final class CharacterFinder extends Finder {
    private final Runs gaps;
    private final Buffer bytes;

    CharacterFinder(CharacterSet set, Strings text, Scope scratch) {
        gaps = Runs.throughout(set, false, text, scratch);
        bytes = text.bytes();
    }

    @Override
    public boolean find(long rowStart, long from, long rowEnd) {
        start = gaps.end(from, rowEnd);
        end = Math.min(rowEnd, start + Characters.size((int) Characters.word(bytes, start)));
        return start < end;
    }
}
