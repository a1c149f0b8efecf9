package dev.sagitta.compute;

import dev.sagitta.array.Array;
import dev.sagitta.array.BooleanArray;
import dev.sagitta.array.Datum;
import dev.sagitta.array.IntegerArray;
import dev.sagitta.array.ListArray;
import dev.sagitta.array.StringArray;
import dev.sagitta.array.StructArray;
import dev.sagitta.compute.internal.Calls;

/// The part of [Compute] that searches strings and binaries.
abstract class PatternFunctions extends CharacterFunctions {
    /// Whether a value contains this plain text. Option: `ignore_case`.
    public static BooleanArray contains(Array values, String pattern, Option... options) {
        return Calls.typed("match_substring", options, values, pattern);
    }

    /// Whether a value contains this plain text. Option: `ignore_case`.
    public static <D extends Datum> D contains(D values, String pattern, Option... options) {
        return Calls.typed("match_substring", options, values, pattern);
    }

    /// The same as `contains`, by Arrow C++'s name.
    public static BooleanArray matchSubstring(Array values, String pattern, Option... options) {
        return Calls.typed("match_substring", options, values, pattern);
    }

    /// The same as `contains`, by Arrow C++'s name.
    public static <D extends Datum> D matchSubstring(D values, String pattern, Option... options) {
        return Calls.typed("match_substring", options, values, pattern);
    }

    /// Whether a value starts with this plain text. Option: `ignore_case`.
    public static BooleanArray startsWith(Array values, String pattern, Option... options) {
        return Calls.typed("starts_with", options, values, pattern);
    }

    /// Whether a value starts with this plain text. Option: `ignore_case`.
    public static <D extends Datum> D startsWith(D values, String pattern, Option... options) {
        return Calls.typed("starts_with", options, values, pattern);
    }

    /// Whether a value ends with this plain text. Option: `ignore_case`.
    public static BooleanArray endsWith(Array values, String pattern, Option... options) {
        return Calls.typed("ends_with", options, values, pattern);
    }

    /// Whether a value ends with this plain text. Option: `ignore_case`.
    public static <D extends Datum> D endsWith(D values, String pattern, Option... options) {
        return Calls.typed("ends_with", options, values, pattern);
    }

    /// Whether a value matches a pattern of SQL's LIKE, with `%` and `_`. Option: `ignore_case`.
    public static BooleanArray matchLike(Array values, String pattern, Option... options) {
        return Calls.typed("match_like", options, values, pattern);
    }

    /// Whether a value matches a pattern of SQL's LIKE, with `%` and `_`. Option: `ignore_case`.
    public static <D extends Datum> D matchLike(D values, String pattern, Option... options) {
        return Calls.typed("match_like", options, values, pattern);
    }

    /// Whether a regular expression matches some part of a value. Option: `ignore_case`.
    public static BooleanArray matchSubstringRegex(Array values, String pattern, Option... options) {
        return Calls.typed("match_substring_regex", options, values, pattern);
    }

    /// Whether a regular expression matches some part of a value. Option: `ignore_case`.
    public static <D extends Datum> D matchSubstringRegex(D values, String pattern, Option... options) {
        return Calls.typed("match_substring_regex", options, values, pattern);
    }

    /// The byte position at which this plain text first stands, or -1. Option: `ignore_case`.
    public static IntegerArray<?, ?> findSubstring(Array values, String pattern, Option... options) {
        return Calls.typed("find_substring", options, values, pattern);
    }

    /// The byte position at which this plain text first stands, or -1. Option: `ignore_case`.
    public static <D extends Datum> D findSubstring(D values, String pattern, Option... options) {
        return Calls.typed("find_substring", options, values, pattern);
    }

    /// The byte position of the first match of a regular expression, or -1. Option: `ignore_case`.
    public static IntegerArray<?, ?> findSubstringRegex(Array values, String pattern, Option... options) {
        return Calls.typed("find_substring_regex", options, values, pattern);
    }

    /// The byte position of the first match of a regular expression, or -1. Option: `ignore_case`.
    public static <D extends Datum> D findSubstringRegex(D values, String pattern, Option... options) {
        return Calls.typed("find_substring_regex", options, values, pattern);
    }

    /// How often this plain text stands in a value, without overlap. Option: `ignore_case`.
    public static IntegerArray<?, ?> countSubstring(Array values, String pattern, Option... options) {
        return Calls.typed("count_substring", options, values, pattern);
    }

    /// How often this plain text stands in a value, without overlap. Option: `ignore_case`.
    public static <D extends Datum> D countSubstring(D values, String pattern, Option... options) {
        return Calls.typed("count_substring", options, values, pattern);
    }

    /// How often a regular expression matches, without overlap. Option: `ignore_case`.
    public static IntegerArray<?, ?> countSubstringRegex(Array values, String pattern, Option... options) {
        return Calls.typed("count_substring_regex", options, values, pattern);
    }

    /// How often a regular expression matches, without overlap. Option: `ignore_case`.
    public static <D extends Datum> D countSubstringRegex(D values, String pattern, Option... options) {
        return Calls.typed("count_substring_regex", options, values, pattern);
    }

    /// With `replacement` in place of each `pattern`; both are plain text. Option: `max_replacements`.
    public static StringArray replaceSubstring(
            StringArray values, String pattern, String replacement, Option... options) {
        return Calls.typed("replace_substring", options, values, pattern, replacement);
    }

    /// With `replacement` in place of each `pattern`; both are plain text. Option: `max_replacements`.
    public static Array replaceSubstring(Array values, String pattern, String replacement, Option... options) {
        return Calls.typed("replace_substring", options, values, pattern, replacement);
    }

    /// With `replacement` in place of each `pattern`; both are plain text. Option: `max_replacements`.
    public static <D extends Datum> D replaceSubstring(
            D values, String pattern, String replacement, Option... options) {
        return Calls.typed("replace_substring", options, values, pattern, replacement);
    }

    /// With `replacement`, in which `\1` is the first group, in place of each match. Option: `max_replacements`.
    public static StringArray replaceSubstringRegex(
            StringArray values, String pattern, String replacement, Option... options) {
        return Calls.typed("replace_substring_regex", options, values, pattern, replacement);
    }

    /// With `replacement`, in which `\1` is the first group, in place of each match. Option: `max_replacements`.
    public static Array replaceSubstringRegex(Array values, String pattern, String replacement, Option... options) {
        return Calls.typed("replace_substring_regex", options, values, pattern, replacement);
    }

    /// With `replacement`, in which `\1` is the first group, in place of each match. Option: `max_replacements`.
    public static <D extends Datum> D replaceSubstringRegex(
            D values, String pattern, String replacement, Option... options) {
        return Calls.typed("replace_substring_regex", options, values, pattern, replacement);
    }

    /// The text of each named group of the first match, or null without a match.
    public static StructArray extractRegex(Array values, String pattern) {
        return Calls.typed("extract_regex", values, pattern);
    }

    /// The text of each named group of the first match, or null without a match.
    public static <D extends Datum> D extractRegex(D values, String pattern) {
        return Calls.typed("extract_regex", values, pattern);
    }

    /// The byte position and length of each named group of the first match, or null without a match.
    public static StructArray extractRegexSpan(Array values, String pattern) {
        return Calls.typed("extract_regex_span", values, pattern);
    }

    /// The byte position and length of each named group of the first match, or null without a match.
    public static <D extends Datum> D extractRegexSpan(D values, String pattern) {
        return Calls.typed("extract_regex_span", values, pattern);
    }

    /// The parts between each `pattern`, which is plain text. Options: `max_splits`, `reverse`.
    public static ListArray splitPattern(Array values, String pattern, Option... options) {
        return Calls.typed("split_pattern", options, values, pattern);
    }

    /// The parts between each `pattern`, which is plain text. Options: `max_splits`, `reverse`.
    public static <D extends Datum> D splitPattern(D values, String pattern, Option... options) {
        return Calls.typed("split_pattern", options, values, pattern);
    }

    /// The parts between the matches of a regular expression. Option: `max_splits`.
    public static ListArray splitPatternRegex(Array values, String pattern, Option... options) {
        return Calls.typed("split_pattern_regex", options, values, pattern);
    }

    /// The parts between the matches of a regular expression. Option: `max_splits`.
    public static <D extends Datum> D splitPatternRegex(D values, String pattern, Option... options) {
        return Calls.typed("split_pattern_regex", options, values, pattern);
    }

    /// The parts between runs of whitespace. Options: `max_splits`, `reverse`.
    public static ListArray splitWhitespace(Array values, Option... options) {
        return Calls.typed("utf8_split_whitespace", options, values);
    }

    /// The parts between runs of whitespace. Options: `max_splits`, `reverse`.
    public static <D extends Datum> D splitWhitespace(D values, Option... options) {
        return Calls.typed("utf8_split_whitespace", options, values);
    }
}
