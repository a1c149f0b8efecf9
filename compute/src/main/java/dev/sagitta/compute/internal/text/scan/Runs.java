package dev.sagitta.compute.internal.text.scan;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import org.jspecify.annotations.Nullable;

/// Finds where runs of a set's characters, or of the other characters, end in the rows of one piece.
///
/// [Marks] take it over ASCII without a branch. From any other character on, the set is asked about each.
public final class Runs {
    // In rows longer than this, a pass over all bytes costs more than the branches that it saves at their edges.
    private static final int SHORT_ROW = 64;

    private static final int SAMPLES = 32;

    private final CharacterSet set;
    private final boolean members;
    private final Buffer bytes;
    private final @Nullable Marks stops;
    // All ones if a stop outside ASCII may be none.
    private final long unsure;

    private Runs(CharacterSet set, boolean members, Strings text, boolean marked, Scope scratch) {
        this.set = set;
        this.members = members;
        bytes = text.bytes();
        ByteSet first = set.firstBytes();
        stops = marked
                ? Marks.of(members ? new ByteSet(~first.low(), ~first.high(), true) : first, text, scratch)
                : null;
        unsure = first.others() ? -1 : 0;
    }

    /// For one who goes through whole rows. With `members` false, the runs are of what is not in the set.
    public static Runs throughout(CharacterSet set, boolean members, Strings text, Scope scratch) {
        return new Runs(set, members, text, marksHelp(set, text), scratch);
    }

    /// For one who may look at only a few characters of each row.
    public static Runs atEdges(CharacterSet set, boolean members, Strings text, Scope scratch) {
        return new Runs(set, members, text, text.size() <= SHORT_ROW * text.rows() && marksHelp(set, text), scratch);
    }

    /// They do not if the set would be asked about most characters anyway, which a sample tells.
    private static boolean marksHelp(CharacterSet set, Strings text) {
        long others = 0;
        for (int sample = 0; sample < SAMPLES; sample++) {
            long word = Characters.word(text.bytes(), text.size() * sample / SAMPLES);
            others += Long.bitCount(word & Characters.HIGH_BITS);
        }
        return !set.firstBytes().others() || others < SAMPLES * Long.BYTES / 2;
    }

    /// Where the run that starts at `from` ends, which is at `limit` at the latest.
    public long end(long from, long limit) {
        if (stops == null) {
            return set.skip(members, bytes, from, limit);
        }
        long stop = stops.next(from, limit);
        boolean settled = ((byte) Characters.word(bytes, stop) & (stop - limit) & unsure) >= 0;
        return settled ? stop : set.skip(members, bytes, stop, limit);
    }

    /// Where the run that ends at `to` starts, which is at `limit` at the earliest.
    public long start(long limit, long to) {
        if (stops == null) {
            return set.skipBack(members, bytes, limit, to);
        }
        long stop = stops.afterLast(limit, to);
        boolean settled = (Characters.wordBefore(bytes, stop) & (limit - stop) & unsure) >= 0;
        return settled ? stop : set.skipBack(members, bytes, limit, stop);
    }
}
