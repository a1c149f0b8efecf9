package dev.sagitta.compute.internal.text.search;

import dev.sagitta.compute.internal.text.scan.CharacterSet;
import dev.sagitta.core.internal.memory.Buffer;

/// All that an anchor needs to know of the character beside it.
enum Side {
    NOTHING,
    NEWLINE,
    WORD,
    OTHER;

    private static final CharacterSet WORD_CHARACTERS = new CharacterSet(Classes.WORD);

    /// Any byte of a character gives what its code point does.
    static Side of(int codePoint) {
        boolean ascii = codePoint >= 0 && codePoint < 0x80;
        return codePoint == '\n' ? NEWLINE : ascii && WORD_CHARACTERS.contains(codePoint) ? WORD : OTHER;
    }

    static Side before(Buffer bytes, long start, long at) {
        return at == start ? NOTHING : of(bytes.getByte(at - 1));
    }

    static Side after(Buffer bytes, long at, long end) {
        return at == end ? NOTHING : of(bytes.getByte(at));
    }
}
