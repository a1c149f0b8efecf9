package dev.sagitta.text.internal.csv;

import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.core.internal.memory.Buffer;

/// Keeps text from running as a formula in a spreadsheet, by an apostrophe in front.
///
/// Text that already has apostrophes before a formula gets one more, so that taking one away is always right.
public final class Formulas {
    private Formulas() {}

    /// Whether the text, after any apostrophes, starts with `=`, or with `+`, `-` or `@` and has a call or a bar.
    public static boolean needsGuard(Buffer text, long from, long to) {
        long at = from;
        while (Ascii.peek(text, at, to) == '\'') {
            at++;
        }
        int first = Ascii.peek(text, at, to);
        return first == '=' || ((first == '+' || first == '-' || first == '@') && runsSomething(text, at + 1, to));
    }

    static boolean isGuarded(Buffer text, long from, long to) {
        return Ascii.peek(text, from, to) == '\'' && needsGuard(text, from, to);
    }

    /// A call is a name with a letter in it and then a bracket, which `+1(555)0100` is not.
    private static boolean runsSomething(Buffer text, long from, long to) {
        boolean inName = false;
        for (long at = from; at < to; at++) {
            int character = text.getByte(at);
            if (character == '|' || (character == '(' && inName)) {
                return true;
            }
            inName = character < 0
                    || Character.isLetter(character)
                    || (inName && (Ascii.isDigit(character) || character == '.' || character == '_'));
        }
        return false;
    }
}
