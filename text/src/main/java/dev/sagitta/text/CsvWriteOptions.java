package dev.sagitta.text;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.table.WriteFormat;
import dev.sagitta.text.internal.csv.Separators;
import dev.sagitta.type.Schema;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.function.Consumer;

/// How CSV is written: `CsvWriteOptions.defaults().withSeparator(';')`.
///
/// @param separator any ASCII character but a quote or a line end; a comma by default
/// @param header whether the first row names the columns, as it does by default
/// @param nullText what stands for a null; nothing by default. A value with the same text is quoted.
/// @param formulaGuard whether text that a spreadsheet would run gets an apostrophe in front, as it does by default
/// @param compression none by default
/// @param notices who hears of guarded cells, and of rows that a reader would skip; [Notice#log] by default
public record CsvWriteOptions(
        char separator,
        boolean header,
        String nullText,
        boolean formulaGuard,
        TextCompression compression,
        Consumer<Notice> notices)
        implements WriteFormat {
    private static final CsvWriteOptions DEFAULTS =
            new CsvWriteOptions(',', true, "", true, TextCompression.NONE, Notice::log);

    public CsvWriteOptions {
        Separators.require(separator);
        if (nullText.chars().anyMatch(each -> each == separator || each == '"' || each == '\n' || each == '\r')) {
            throw new ArgumentException("the text for null cannot hold the separator, a quote or a line end, as "
                    + Escapes.quoted(nullText) + " does");
        }
    }

    public static CsvWriteOptions defaults() {
        return DEFAULTS;
    }

    public CsvWriteOptions withSeparator(char character) {
        return new CsvWriteOptions(character, header, nullText, formulaGuard, compression, notices);
    }

    public CsvWriteOptions withHeader(boolean present) {
        return new CsvWriteOptions(separator, present, nullText, formulaGuard, compression, notices);
    }

    public CsvWriteOptions withNullText(String text) {
        return new CsvWriteOptions(separator, header, text, formulaGuard, compression, notices);
    }

    public CsvWriteOptions withFormulaGuard(boolean guarded) {
        return new CsvWriteOptions(separator, header, nullText, guarded, compression, notices);
    }

    public CsvWriteOptions withCompression(TextCompression kind) {
        return new CsvWriteOptions(separator, header, nullText, formulaGuard, kind, notices);
    }

    public CsvWriteOptions withNotices(Consumer<Notice> listener) {
        return new CsvWriteOptions(separator, header, nullText, formulaGuard, compression, listener);
    }

    @Override
    public String ending() {
        return (separator == '\t' ? ".tsv" : ".csv") + compression.ending();
    }

    @Override
    public TextWriter open(Path path, Schema schema) {
        return TextWriter.open(path, schema, this);
    }

    @Override
    public TextWriter open(WritableByteChannel channel, Schema schema) {
        return TextWriter.open(channel, schema, this);
    }
}
