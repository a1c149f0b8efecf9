package dev.sagitta.compute;

import dev.sagitta.array.Array;
import dev.sagitta.array.BooleanArray;
import dev.sagitta.array.Datum;
import dev.sagitta.array.IntegerArray;
import dev.sagitta.compute.internal.Calls;

/// The part of [Compute] for the length of strings and the kinds of their characters.
abstract class CharacterFunctions extends TimeFunctions {
    /// The number of bytes: int64 for a large type, or else int32.
    public static IntegerArray<?, ?> binaryLength(Array values) {
        return Calls.typed("binary_length", values);
    }

    /// The number of bytes: int64 for a large type, or else int32.
    public static <D extends Datum> D binaryLength(D values) {
        return Calls.typed("binary_length", values);
    }

    /// The number of characters: int64 for a large type, or else int32.
    public static IntegerArray<?, ?> utf8Length(Array values) {
        return Calls.typed("utf8_length", values);
    }

    /// The number of characters: int64 for a large type, or else int32.
    public static <D extends Datum> D utf8Length(D values) {
        return Calls.typed("utf8_length", values);
    }

    /// Whether every character is ASCII.
    public static BooleanArray isAscii(Array values) {
        return Calls.typed("string_is_ascii", values);
    }

    /// Whether every character is ASCII.
    public static <D extends Datum> D isAscii(D values) {
        return Calls.typed("string_is_ascii", values);
    }

    /// Whether a string is not empty and has only letters and numbers.
    public static BooleanArray isAlnum(Array values) {
        return Calls.typed("utf8_is_alnum", values);
    }

    /// Whether a string is not empty and has only letters and numbers.
    public static <D extends Datum> D isAlnum(D values) {
        return Calls.typed("utf8_is_alnum", values);
    }

    /// Whether a string is not empty and has only letters.
    public static BooleanArray isAlpha(Array values) {
        return Calls.typed("utf8_is_alpha", values);
    }

    /// Whether a string is not empty and has only letters.
    public static <D extends Datum> D isAlpha(D values) {
        return Calls.typed("utf8_is_alpha", values);
    }

    /// Whether a string is not empty and has only decimal digits.
    public static BooleanArray isDecimal(Array values) {
        return Calls.typed("utf8_is_decimal", values);
    }

    /// Whether a string is not empty and has only decimal digits.
    public static <D extends Datum> D isDecimal(D values) {
        return Calls.typed("utf8_is_decimal", values);
    }

    /// Whether a string is not empty and has only digits, such as 7, ² and ½.
    public static BooleanArray isDigit(Array values) {
        return Calls.typed("utf8_is_digit", values);
    }

    /// Whether a string is not empty and has only digits, such as 7, ² and ½.
    public static <D extends Datum> D isDigit(D values) {
        return Calls.typed("utf8_is_digit", values);
    }

    /// Whether a string is not empty and has only numbers, Roman numerals included.
    public static BooleanArray isNumeric(Array values) {
        return Calls.typed("utf8_is_numeric", values);
    }

    /// Whether a string is not empty and has only numbers, Roman numerals included.
    public static <D extends Datum> D isNumeric(D values) {
        return Calls.typed("utf8_is_numeric", values);
    }

    /// Whether a string is not empty and has only whitespace.
    public static BooleanArray isSpace(Array values) {
        return Calls.typed("utf8_is_space", values);
    }

    /// Whether a string is not empty and has only whitespace.
    public static <D extends Datum> D isSpace(D values) {
        return Calls.typed("utf8_is_space", values);
    }

    /// Whether every character can be printed.
    public static BooleanArray isPrintable(Array values) {
        return Calls.typed("utf8_is_printable", values);
    }

    /// Whether every character can be printed.
    public static <D extends Datum> D isPrintable(D values) {
        return Calls.typed("utf8_is_printable", values);
    }

    /// Whether some character has a case, and all those are in lower case.
    public static BooleanArray isLower(Array values) {
        return Calls.typed("utf8_is_lower", values);
    }

    /// Whether some character has a case, and all those are in lower case.
    public static <D extends Datum> D isLower(D values) {
        return Calls.typed("utf8_is_lower", values);
    }

    /// Whether some character has a case, and all those are in upper case.
    public static BooleanArray isUpper(Array values) {
        return Calls.typed("utf8_is_upper", values);
    }

    /// Whether some character has a case, and all those are in upper case.
    public static <D extends Datum> D isUpper(D values) {
        return Calls.typed("utf8_is_upper", values);
    }

    /// Whether there is a word, and only the first letter of each is a capital.
    public static BooleanArray isTitle(Array values) {
        return Calls.typed("utf8_is_title", values);
    }

    /// Whether there is a word, and only the first letter of each is a capital.
    public static <D extends Datum> D isTitle(D values) {
        return Calls.typed("utf8_is_title", values);
    }
}
