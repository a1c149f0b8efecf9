package dev.sagitta.compute.internal.text.scan;

import dev.sagitta.core.internal.memory.Buffer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/// A set of code points that is quick to ask.
public final class CharacterSet {
    private static final int ASCII = 128;

    private final IntPredicate definition;
    private final ByteSet firstBytes;
    private final boolean[] ascii = new boolean[ASCII];
    // Made at first use, as most sets meet only ASCII. Racing threads make equal ones.
    private @Nullable CodePointTable others;
    // For each character of two bytes: 1 for a member, -1 for another, and 0 until it is met.
    private final byte[] pairs = new byte[Characters.PAIRS];

    public CharacterSet(IntPredicate definition) {
        this(definition, true);
    }

    /// `beyondAscii` is false only for a set that is known to have no other members.
    public CharacterSet(IntPredicate definition, boolean beyondAscii) {
        this.definition = definition;
        firstBytes = ByteSet.of(definition, beyondAscii);
        for (int codePoint = 0; codePoint < ASCII; codePoint++) {
            ascii[codePoint] = firstBytes.bit(codePoint) != 0;
        }
    }

    /// The bytes that a member may start with.
    public ByteSet firstBytes() {
        return firstBytes;
    }

    /// The test itself, for one who asks about each code point once.
    public IntPredicate definition() {
        return definition;
    }

    public boolean contains(int codePoint) {
        if (codePoint < ASCII) {
            return ascii[codePoint];
        }
        CodePointTable table = others;
        if (table == null) {
            table = new CodePointTable(other -> definition.test(other) ? 1 : -1);
            others = table;
        }
        int known = table.get(codePoint);
        if (codePoint < Characters.PAIRS && pairs[codePoint] == 0) {
            pairs[codePoint] = (byte) known;
        }
        return known > 0;
    }

    /// Where the run of members that starts at `from` ends. With `members` false, the run of other characters.
    public long skip(boolean members, Buffer bytes, long from, long end) {
        int wanted = members ? 1 : -1;
        for (long at = from; at < end; ) {
            int lead = bytes.getByte(at);
            if (lead >= 0) {
                if (ascii[lead] != members) {
                    return at;
                }
                at++;
                continue;
            }
            int known = at + 1 < end ? known(lead, bytes.getByte(at + 1)) : 0;
            if (known == wanted) {
                at += 2;
            } else if (known == 0 && contains(Characters.codePointAt(bytes, at)) == members) {
                at += Characters.size(lead);
            } else {
                return at;
            }
        }
        return end;
    }

    /// As [#skip], for where the run that ends at `from` starts.
    public long skipBack(boolean members, Buffer bytes, long start, long from) {
        for (long at = from; at > start; ) {
            int last = bytes.getByte(at - 1);
            if (last < 0 && at - start > 1 && known(bytes.getByte(at - 2), last) == (members ? -1 : 1)) {
                return at;
            }
            long before = last >= 0 ? at - 1 : Characters.previous(bytes, start, at);
            if ((last >= 0 ? ascii[last] : contains(Characters.codePointAt(bytes, before))) != members) {
                return at;
            }
            at = before;
        }
        return start;
    }

    private int known(int lead, int second) {
        return Characters.startsPair(lead) ? pairs[Characters.pair(lead, second)] : 0;
    }
}
