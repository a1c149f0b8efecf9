package dev.sagitta.text.internal.values;

import dev.sagitta.core.internal.memory.Buffer;

/// How people write some kind of value, which is rewritten as its parser wants it.
interface Spelling {
    Spelling PLAIN = (_, _, _, _) -> 0;

    /// Writes the plain form, which is at most twice as long, and returns its length; or 0 if the text is not of this
    /// spelling.
    int rewrite(Buffer text, long from, long to, Buffer out);

    /// What may stand before the decimals of a number.
    default char decimalMark() {
        return '.';
    }

    /// Whether text that the parser takes as it is means the same here.
    default boolean keepsPlain() {
        return true;
    }
}
