package dev.sagitta.compute.internal.text.search;

import dev.sagitta.core.ArgumentException;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A place in the text of a regular expression.
final class Cursor {
    static final int END = -1;

    private static final int MOST_SHOWN = 60;

    private final String text;
    private int at;

    Cursor(String text) {
        this.text = text;
    }

    int position() {
        return at;
    }

    int peek() {
        return at < text.length() ? text.codePointAt(at) : END;
    }

    int next() {
        int character = peek();
        at += character == END ? 0 : Character.charCount(character);
        return character;
    }

    boolean sees(String expected) {
        return text.startsWith(expected, at);
    }

    boolean take(String expected) {
        boolean seen = sees(expected);
        at += seen ? expected.length() : 0;
        return seen;
    }

    /// Passes a token of this form, if one comes next.
    @Nullable
    MatchResult take(Pattern form) {
        Matcher token = form.matcher(text).region(at, text.length());
        if (!token.lookingAt()) {
            return null;
        }
        at = token.end();
        return token;
    }

    /// A failure that quotes what was read since `from`.
    ArgumentException fault(String cause, int from) {
        String shown =
                at - from > MOST_SHOWN ? text.substring(from, from + MOST_SHOWN) + "..." : text.substring(from, at);
        return new ArgumentException("the regular expression has " + cause + " at character "
                + (text.codePointCount(0, from) + 1) + ": " + shown);
    }
}
