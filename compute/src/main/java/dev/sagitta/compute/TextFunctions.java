package dev.sagitta.compute;

import dev.sagitta.array.Array;
import dev.sagitta.array.BinaryArray;
import dev.sagitta.array.Datum;
import dev.sagitta.array.StringArray;
import dev.sagitta.compute.internal.Calls;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The part of [Compute] that changes strings and binaries. A result has the layout of its argument.
abstract class TextFunctions extends PatternFunctions {
    /// Each character in upper case.
    public static StringArray upper(Array values) {
        return Calls.typed("utf8_upper", values);
    }

    /// Each character in upper case.
    public static <D extends Datum> D upper(D values) {
        return Calls.typed("utf8_upper", values);
    }

    /// Each character in lower case.
    public static StringArray lower(Array values) {
        return Calls.typed("utf8_lower", values);
    }

    /// Each character in lower case.
    public static <D extends Datum> D lower(D values) {
        return Calls.typed("utf8_lower", values);
    }

    /// Upper case becomes lower, and lower upper.
    public static StringArray swapcase(Array values) {
        return Calls.typed("utf8_swapcase", values);
    }

    /// Upper case becomes lower, and lower upper.
    public static <D extends Datum> D swapcase(D values) {
        return Calls.typed("utf8_swapcase", values);
    }

    /// The first character in upper case, and the rest in lower.
    public static StringArray capitalize(Array values) {
        return Calls.typed("utf8_capitalize", values);
    }

    /// The first character in upper case, and the rest in lower.
    public static <D extends Datum> D capitalize(D values) {
        return Calls.typed("utf8_capitalize", values);
    }

    /// Each word's first letter in upper case, and the rest in lower.
    public static StringArray title(Array values) {
        return Calls.typed("utf8_title", values);
    }

    /// Each word's first letter in upper case, and the rest in lower.
    public static <D extends Datum> D title(D values) {
        return Calls.typed("utf8_title", values);
    }

    /// Each string in one of Unicode's normal forms.
    public static StringArray normalize(Array values, NormalForm form) {
        return Calls.typed("utf8_normalize", values, form);
    }

    /// Each string in one of Unicode's normal forms.
    public static <D extends Datum> D normalize(D values, NormalForm form) {
        return Calls.typed("utf8_normalize", values, form);
    }

    /// Without whitespace at both ends.
    public static StringArray trim(Array values) {
        return Calls.typed("utf8_trim_whitespace", values);
    }

    /// Without whitespace at both ends.
    public static <D extends Datum> D trim(D values) {
        return Calls.typed("utf8_trim_whitespace", values);
    }

    /// Without any of these characters at both ends.
    public static StringArray trim(Array values, String characters) {
        return Calls.typed("utf8_trim", values, characters);
    }

    /// Without any of these characters at both ends.
    public static <D extends Datum> D trim(D values, String characters) {
        return Calls.typed("utf8_trim", values, characters);
    }

    /// Without whitespace at the start.
    public static StringArray ltrim(Array values) {
        return Calls.typed("utf8_ltrim_whitespace", values);
    }

    /// Without whitespace at the start.
    public static <D extends Datum> D ltrim(D values) {
        return Calls.typed("utf8_ltrim_whitespace", values);
    }

    /// Without any of these characters at the start.
    public static StringArray ltrim(Array values, String characters) {
        return Calls.typed("utf8_ltrim", values, characters);
    }

    /// Without any of these characters at the start.
    public static <D extends Datum> D ltrim(D values, String characters) {
        return Calls.typed("utf8_ltrim", values, characters);
    }

    /// Without whitespace at the end.
    public static StringArray rtrim(Array values) {
        return Calls.typed("utf8_rtrim_whitespace", values);
    }

    /// Without whitespace at the end.
    public static <D extends Datum> D rtrim(D values) {
        return Calls.typed("utf8_rtrim_whitespace", values);
    }

    /// Without any of these characters at the end.
    public static StringArray rtrim(Array values, String characters) {
        return Calls.typed("utf8_rtrim", values, characters);
    }

    /// Without any of these characters at the end.
    public static <D extends Datum> D rtrim(D values, String characters) {
        return Calls.typed("utf8_rtrim", values, characters);
    }

    /// Padded at both ends to `width` characters. Options: `padding`, `lean_left_on_odd_padding`.
    public static StringArray center(Array values, long width, Option... options) {
        return Calls.typed("utf8_center", options, values, width);
    }

    /// Padded at both ends to `width` characters. Options: `padding`, `lean_left_on_odd_padding`.
    public static <D extends Datum> D center(D values, long width, Option... options) {
        return Calls.typed("utf8_center", options, values, width);
    }

    /// Padded at the start to `width` characters. Option: `padding`.
    public static StringArray lpad(Array values, long width, Option... options) {
        return Calls.typed("utf8_lpad", options, values, width);
    }

    /// Padded at the start to `width` characters. Option: `padding`.
    public static <D extends Datum> D lpad(D values, long width, Option... options) {
        return Calls.typed("utf8_lpad", options, values, width);
    }

    /// Padded at the end to `width` characters. Option: `padding`.
    public static StringArray rpad(Array values, long width, Option... options) {
        return Calls.typed("utf8_rpad", options, values, width);
    }

    /// Padded at the end to `width` characters. Option: `padding`.
    public static <D extends Datum> D rpad(D values, long width, Option... options) {
        return Calls.typed("utf8_rpad", options, values, width);
    }

    /// Padded with zeros, after any sign, to `width` characters. Option: `padding`.
    public static StringArray zeroFill(Array values, long width, Option... options) {
        return Calls.typed("utf8_zero_fill", options, values, width);
    }

    /// Padded with zeros, after any sign, to `width` characters. Option: `padding`.
    public static <D extends Datum> D zeroFill(D values, long width, Option... options) {
        return Calls.typed("utf8_zero_fill", options, values, width);
    }

    /// The characters from `start` on. A negative position counts from the end. Option: `step`.
    public static StringArray substring(Array values, long start, Option... options) {
        return Calls.typed("utf8_slice_codeunits", options, values, start);
    }

    /// The characters from `start` on. A negative position counts from the end. Option: `step`.
    public static <D extends Datum> D substring(D values, long start, Option... options) {
        return Calls.typed("utf8_slice_codeunits", options, values, start);
    }

    /// The characters from `start` up to `stop`. A negative position counts from the end. Option: `step`.
    public static StringArray substring(Array values, long start, long stop, Option... options) {
        return Calls.typed("utf8_slice_codeunits", options, values, start, stop);
    }

    /// The characters from `start` up to `stop`. A negative position counts from the end. Option: `step`.
    public static <D extends Datum> D substring(D values, long start, long stop, Option... options) {
        return Calls.typed("utf8_slice_codeunits", options, values, start, stop);
    }

    /// The bytes from `start` up to `stop`. A negative position counts from the end. Option: `step`.
    public static BinaryArray binarySlice(Array values, long start, long stop, Option... options) {
        return Calls.typed("binary_slice", options, values, start, stop);
    }

    /// The bytes from `start` up to `stop`. A negative position counts from the end. Option: `step`.
    public static <D extends Datum> D binarySlice(D values, long start, long stop, Option... options) {
        return Calls.typed("binary_slice", options, values, start, stop);
    }

    /// With `replacement` in place of the characters from `start` up to `stop`.
    public static StringArray utf8ReplaceSlice(Array values, long start, long stop, String replacement) {
        return Calls.typed("utf8_replace_slice", values, start, stop, replacement);
    }

    /// With `replacement` in place of the characters from `start` up to `stop`.
    public static <D extends Datum> D utf8ReplaceSlice(D values, long start, long stop, String replacement) {
        return Calls.typed("utf8_replace_slice", values, start, stop, replacement);
    }

    /// With `replacement` in place of the bytes from `start` up to `stop`.
    public static Array binaryReplaceSlice(Array values, long start, long stop, byte[] replacement) {
        return Calls.typed("binary_replace_slice", values, start, stop, replacement);
    }

    /// With `replacement` in place of the bytes from `start` up to `stop`.
    public static <D extends Datum> D binaryReplaceSlice(D values, long start, long stop, byte[] replacement) {
        return Calls.typed("binary_replace_slice", values, start, stop, replacement);
    }

    /// The characters of each string in reverse order.
    public static StringArray utf8Reverse(Array values) {
        return Calls.typed("utf8_reverse", values);
    }

    /// The characters of each string in reverse order.
    public static <D extends Datum> D utf8Reverse(D values) {
        return Calls.typed("utf8_reverse", values);
    }

    /// The bytes of each value in reverse order.
    public static BinaryArray binaryReverse(Array values) {
        return Calls.typed("binary_reverse", values);
    }

    /// The bytes of each value in reverse order.
    public static <D extends Datum> D binaryReverse(D values) {
        return Calls.typed("binary_reverse", values);
    }

    /// Each value, `times` times over: a number, or a column of integers.
    public static StringArray binaryRepeat(StringArray values, Object times) {
        return Calls.typed("binary_repeat", values, times);
    }

    /// Each value, `times` times over: a number, or a column of integers.
    public static Array binaryRepeat(Array values, Object times) {
        return Calls.typed("binary_repeat", values, times);
    }

    /// Each value, `times` times over: a number, or a column of integers.
    public static <D extends Datum> D binaryRepeat(D values, Object times) {
        return Calls.typed("binary_repeat", values, times);
    }

    /// The elements of each list, with `separator` between them. A null element makes the row null.
    public static Array binaryJoin(Array values, Object separator) {
        return Calls.typed("binary_join", values, separator);
    }

    /// The elements of each list, with `separator` between them. A null element makes the row null.
    public static <D extends Datum> D binaryJoin(D values, Object separator) {
        return Calls.typed("binary_join", values, separator);
    }

    /// The values of each row, with `separator` between them. Options go last: `null_handling`, `null_replacement`.
    public static Array joinElementWise(Object separator, Array first, @Nullable Object... more) {
        return Calls.typed("binary_join_element_wise", separatorLast(separator, first, more));
    }

    /// The values of each row, with `separator` between them. Options go last: `null_handling`, `null_replacement`.
    public static <D extends Datum> D joinElementWise(Object separator, D first, @Nullable Object... more) {
        return Calls.typed("binary_join_element_wise", separatorLast(separator, first, more));
    }

    private static @Nullable Object[] separatorLast(Object separator, Datum first, @Nullable Object[] more) {
        List<@Nullable Object> all = new ArrayList<>();
        all.add(first);
        Collections.addAll(all, more);
        all.add(separator);
        return all.toArray();
    }
}
