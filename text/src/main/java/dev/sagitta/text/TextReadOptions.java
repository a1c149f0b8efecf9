package dev.sagitta.text;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.text.internal.csv.Separators;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// How CSV and JSON are read: `TextReadOptions.defaults().withType("zip", Types.string())`. It is immutable.
///
/// By default everything is found from the text. Options for CSV alone have no effect on JSON.
public final class TextReadOptions implements Cloneable {
    private static final TextReadOptions DEFAULTS = new TextReadOptions();

    private @Nullable TextFormat format;
    private @Nullable List<String> columns;
    private Schema types = Schema.of();
    private @Nullable List<String> nulls;
    private @Nullable Character decimalMark;
    private @Nullable String dateFormat;
    private Charset encoding = StandardCharsets.UTF_8;
    private @Nullable Character separator;
    private @Nullable Boolean header;
    private @Nullable Integer skipLines;
    private boolean keepEmptyRows;
    private boolean formulaGuard = true;
    private @Nullable Consumer<BadRow> badRows;
    private Consumer<Notice> notices = Notice::log;

    private TextReadOptions() {}

    public static TextReadOptions defaults() {
        return DEFAULTS;
    }

    /// Otherwise the ending of the file's name decides, or else its first characters.
    public TextReadOptions withFormat(TextFormat kind) {
        return with(copy -> copy.format = kind);
    }

    /// Reads only these columns, in this order.
    public TextReadOptions withColumns(String... names) {
        return withColumns(List.of(names));
    }

    public TextReadOptions withColumns(List<String> names) {
        return with(copy -> copy.columns = List.copyOf(names));
    }

    /// Gives one column its type. The others are still inferred.
    public TextReadOptions withType(String column, DataType type) {
        return withSchema(Schema.of(Field.of(column, type)));
    }

    /// Gives some or all columns their fields, by name. A CSV file without a header also takes its names from here.
    public TextReadOptions withSchema(Schema schema) {
        Map<String, Field> fields = new LinkedHashMap<>();
        Stream.concat(types.fields().stream(), schema.fields().stream())
                .forEach(field -> fields.put(field.name(), field));
        return with(copy -> copy.types = new Schema(List.copyOf(fields.values()), schema.metadata()));
    }

    /// Takes back the types that these columns were given.
    public TextReadOptions withoutTypes(Set<String> names) {
        List<Field> kept = types.fields().stream()
                .filter(field -> !names.contains(field.name()))
                .toList();
        return with(copy -> copy.types = new Schema(kept, types.metadata()));
    }

    /// The spellings of null in every column, text too. They replace those such as `NA`, which count only outside text.
    public TextReadOptions withNulls(String... spellings) {
        return with(copy -> copy.nulls = List.of(spellings));
    }

    /// A point or a comma. The other may then stand between thousands.
    public TextReadOptions withDecimalMark(char mark) {
        if (mark != '.' && mark != ',') {
            throw new ArgumentException(
                    "the decimal mark must be a point or a comma, not " + Escapes.quoted("" + mark));
        }
        return with(copy -> copy.decimalMark = mark);
    }

    /// How dates or timestamps are written, as for `strptime`: `%d/%m/%Y`. ISO dates are still read.
    public TextReadOptions withDateFormat(String pattern) {
        return with(copy -> copy.dateFormat = pattern);
    }

    public TextReadOptions withEncoding(Charset charset) {
        return with(copy -> copy.encoding = charset);
    }

    /// For CSV: any ASCII character but a quote or a line end.
    public TextReadOptions withSeparator(char character) {
        Separators.require(character);
        return with(copy -> copy.separator = character);
    }

    /// For CSV: whether the first row names the columns. Without one they are `column_1` and so on.
    public TextReadOptions withHeader(boolean present) {
        return with(copy -> copy.header = present);
    }

    /// For CSV: how many lines stand above the table. With 0, nothing is taken for a title.
    public TextReadOptions withSkipLines(int count) {
        if (count < 0) {
            throw new ArgumentException("the lines to skip cannot be negative: " + count);
        }
        return with(copy -> copy.skipLines = count);
    }

    /// For CSV: whether empty rows below the data are rows of nulls, as those between data rows always are.
    public TextReadOptions withKeepEmptyRows(boolean keep) {
        return with(copy -> copy.keepEmptyRows = keep);
    }

    /// For CSV: whether to take away the apostrophe that a writer puts before a formula.
    public TextReadOptions withFormulaGuard(boolean guarded) {
        return with(copy -> copy.formulaGuard = guarded);
    }

    /// Skips each row that is broken or does not fit a given type, and hands it to `handler`: once, and in order.
    public TextReadOptions withBadRows(Consumer<BadRow> handler) {
        return with(copy -> copy.badRows = handler);
    }

    /// Who hears what was detected, skipped or in doubt, in place of [Notice#log].
    public TextReadOptions withNotices(Consumer<Notice> listener) {
        return with(copy -> copy.notices = listener);
    }

    public @Nullable TextFormat format() {
        return format;
    }

    public @Nullable List<String> columns() {
        return columns;
    }

    public Schema schema() {
        return types;
    }

    public @Nullable List<String> nulls() {
        return nulls;
    }

    public @Nullable Character decimalMark() {
        return decimalMark;
    }

    public @Nullable String dateFormat() {
        return dateFormat;
    }

    public Charset encoding() {
        return encoding;
    }

    public @Nullable Character separator() {
        return separator;
    }

    public @Nullable Boolean header() {
        return header;
    }

    public @Nullable Integer skipLines() {
        return skipLines;
    }

    public boolean keepEmptyRows() {
        return keepEmptyRows;
    }

    public boolean formulaGuard() {
        return formulaGuard;
    }

    public @Nullable Consumer<BadRow> badRows() {
        return badRows;
    }

    public Consumer<Notice> notices() {
        return notices;
    }

    private TextReadOptions with(Consumer<TextReadOptions> change) {
        try {
            TextReadOptions copy = (TextReadOptions) super.clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
