package dev.sagitta.cli;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.text.TextFormat;
import dev.sagitta.text.TextReadOptions;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The options that say how CSV and JSON are read. Their names are those that messages use.
final class TextFlags {
    final Supplier<@Nullable String> separator;
    final Supplier<@Nullable Boolean> header;
    final Supplier<@Nullable String> nulls;
    final Supplier<@Nullable Boolean> formulaGuard;

    private final Supplier<@Nullable String> format;
    private final Supplier<@Nullable String> skipLines;
    private final Supplier<@Nullable String> decimalMark;
    private final Supplier<@Nullable String> dateFormat;
    private final Supplier<@Nullable String> encoding;
    private final Supplier<@Nullable Boolean> keepEmptyRows;
    private final Supplier<@Nullable List<String>> types;

    TextFlags(Subcommand command) {
        format = command.setting("--input-format", "FORMAT", "Read text as csv or json, whatever its name and start.");
        separator = command.setting("--separator", "CHAR", "What stands between the cells of CSV, such as ; or tab.");
        header = command.truth("--header", "Whether the first row of CSV names the columns.");
        skipLines = command.setting("--skip-lines", "N", "How many lines stand above the table in CSV.");
        nulls = command.setting("--nulls", "WORD,...", "The spellings of null, in every column of text.");
        decimalMark = command.setting("--decimal-mark", "CHAR", "The point or the comma.");
        dateFormat = command.setting("--date-format", "PATTERN", "How dates are written, such as %%d/%%m/%%Y.");
        encoding = command.setting("--encoding", "NAME", "The encoding, such as windows-1252; by default UTF-8.");
        keepEmptyRows = command.truth("--keep-empty-rows", "Read the empty rows at the end of CSV as nulls.");
        formulaGuard = command.truth("--formula-guard", "With false, CSV's formulas get and lose no apostrophe.");
        types = command.settings("--type", "NAME=TYPE", "The type of one column of text, such as zip=string.");
    }

    /// One character, or a name for the tab, which is hard to type.
    static char character(String option, String word) {
        if (word.equalsIgnoreCase("tab") || word.equals("\\t")) {
            return '\t';
        }
        if (word.length() != 1) {
            throw new ArgumentException(option + " is one character, not " + Escapes.quoted(word));
        }
        return word.charAt(0);
    }

    /// The options, changed by a flag if it was given.
    static <O, T> O with(O options, Supplier<@Nullable T> flag, BiFunction<O, T, O> change) {
        T value = flag.get();
        return value == null ? options : change.apply(options, value);
    }

    TextReadOptions options() {
        TextReadOptions options = TextReadOptions.defaults();
        options = with(options, format, TextFlags::withFormat);
        options = with(options, separator, (own, word) -> own.withSeparator(character("--separator", word)));
        options = with(options, header, TextReadOptions::withHeader);
        options = with(options, skipLines, (own, word) -> own.withSkipLines(lineCount(word)));
        options = with(options, nulls, (own, words) -> own.withNulls(words.split(",", -1)));
        options = with(options, decimalMark, (own, word) -> own.withDecimalMark(character("--decimal-mark", word)));
        options = with(options, dateFormat, TextReadOptions::withDateFormat);
        options = with(options, encoding, (own, name) -> own.withEncoding(charset(name)));
        options = with(options, keepEmptyRows, TextReadOptions::withKeepEmptyRows);
        options = with(options, formulaGuard, TextReadOptions::withFormulaGuard);
        return with(options, types, TextFlags::withTypes);
    }

    private static TextReadOptions withTypes(TextReadOptions untyped, List<String> pairs) {
        TextReadOptions options = untyped;
        for (String pair : pairs) {
            int sign = pair.lastIndexOf('=');
            if (sign < 0) {
                throw new ArgumentException("--type is NAME=TYPE, such as zip=string, not " + Escapes.quoted(pair));
            }
            options = options.withType(pair.substring(0, sign), TypeNames.parse(pair.substring(sign + 1)));
        }
        return options;
    }

    private static TextReadOptions withFormat(TextReadOptions options, String word) {
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "csv" -> options.withFormat(TextFormat.CSV);
            case "tsv" -> options.withFormat(TextFormat.CSV).withSeparator('\t');
            case "json", "jsonl", "ndjson" -> options.withFormat(TextFormat.JSON);
            default ->
                throw new ArgumentException("--input-format is csv, tsv, jsonl or json, not " + Escapes.quoted(word)
                        + "; Arrow and Parquet are known by their content");
        };
    }

    private static int lineCount(String word) {
        if (!word.matches("\\d{1,9}")) {
            throw new ArgumentException("--skip-lines is a whole number from 0 up, not " + Escapes.quoted(word));
        }
        return Integer.parseInt(word);
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException _) {
            throw new ArgumentException("there is no encoding " + Escapes.quoted(name)
                    + "; common ones are windows-1252, ISO-8859-1 and UTF-16");
        }
    }
}
