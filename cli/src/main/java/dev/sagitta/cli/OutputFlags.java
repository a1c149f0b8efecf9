package dev.sagitta.cli;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.table.WriteFormat;
import dev.sagitta.text.CsvWriteOptions;
import dev.sagitta.text.TextFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The options that choose the format of an output, and say how CSV is written.
final class OutputFlags {
    private final ReadingCommand command;
    private final List<String> formats;
    private final Supplier<@Nullable String> format;
    private final Supplier<@Nullable String> separator;
    private final Supplier<@Nullable Boolean> header;
    private final Supplier<@Nullable String> nullText;

    OutputFlags(ReadingCommand command, String description, String... formats) {
        this.command = command;
        this.formats = List.of(formats);
        format = command.setting("--format", "FORMAT", description + ": " + String.join(", ", formats) + ".");
        separator = command.setting("--out-separator", "CHAR", "The separator of the CSV that is written.");
        header = command.truth("--out-header", "Whether the CSV that is written has a header.");
        nullText = command.setting("--null-text", "WORD", "What stands for null in the CSV that is written.");
    }

    /// Those of a command that otherwise draws a table.
    static OutputFlags forPrinting(ReadingCommand command) {
        return new OutputFlags(command, "Print whole values in this format", "csv", "tsv", "jsonl", "json");
    }

    /// The ending of the format that was chosen, if one was.
    @Nullable
    String ending() {
        String word = format.get();
        if (word != null && !formats.contains(word.toLowerCase(Locale.ROOT))) {
            throw new ArgumentException(
                    "--format is one of " + String.join(", ", formats) + ", not " + Escapes.quoted(word));
        }
        return word == null ? null : "." + word.toLowerCase(Locale.ROOT);
    }

    /// Standard output in the chosen format, or null for a table.
    @Nullable
    Output printing(Console console) {
        if (ending() == null) {
            requireNoneForCsv();
            return null;
        }
        return new Output(Input.STANDARD, this, "", console);
    }

    /// The options with the flags applied. A flag for reading that says nothing of the input is meant for the output.
    ///
    /// @param input null if it is not text
    WriteFormat applied(WriteFormat how, @Nullable TextFormat input) {
        if (!(how instanceof CsvWriteOptions plain)) {
            requireNoneForCsv();
            return how;
        }
        TextFlags reading = command.text;
        CsvWriteOptions csv = plain.withNotices(command.notices());
        csv = TextFlags.with(csv, reading.formulaGuard, CsvWriteOptions::withFormulaGuard);
        if (input != TextFormat.CSV) {
            csv = TextFlags.with(csv, reading.separator, OutputFlags::withSeparator);
            csv = TextFlags.with(csv, reading.header, CsvWriteOptions::withHeader);
        }
        if (input == null) {
            csv = TextFlags.with(csv, reading.nulls, (own, words) -> own.withNullText(words.split(",", -1)[0]));
        }
        csv = TextFlags.with(csv, separator, OutputFlags::withSeparator);
        csv = TextFlags.with(csv, header, CsvWriteOptions::withHeader);
        return TextFlags.with(csv, nullText, CsvWriteOptions::withNullText);
    }

    private static CsvWriteOptions withSeparator(CsvWriteOptions options, String word) {
        return options.withSeparator(TextFlags.character("--out-separator", word));
    }

    private void requireNoneForCsv() {
        if (separator.get() != null || header.get() != null || nullText.get() != null) {
            throw new ArgumentException("--out-separator, --out-header and --null-text are only for writing CSV");
        }
    }
}
