package dev.sagitta.text.internal.csv;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.text.Escapes;

/// What may stand between cells.
public final class Separators {
    /// Those that a reader looks for, the least likely to be part of a value first.
    public static final String USUAL = "\t;,|";

    private Separators() {}

    public static void require(char separator) {
        if (separator == 0 || separator > 0x7F || separator == '"' || separator == '\n' || separator == '\r') {
            throw new ArgumentException(
                    "the separator must be an ASCII character other than a quote or a line end, not "
                            + Escapes.quoted("" + separator));
        }
    }

    static String name(byte separator) {
        return switch (separator) {
            case ',' -> "a comma";
            case ';' -> "a semicolon";
            case '\t' -> "a tab";
            case ' ' -> "a space";
            default -> Escapes.quoted(Character.toString(separator));
        };
    }
}
