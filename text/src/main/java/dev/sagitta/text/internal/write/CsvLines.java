package dev.sagitta.text.internal.write;

import dev.sagitta.compute.internal.cast.Extensions;
import dev.sagitta.compute.internal.notation.Formats;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Nulls;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.text.CsvWriteOptions;
import dev.sagitta.text.Notice;
import dev.sagitta.type.DataType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.Schema;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/// A header and rows of cells.
final class CsvLines implements Lines {
    // Without quotes, a reader could take these for data, for JSON, or for Excel's line that names the separator.
    private static final Pattern MISLEADING_NAME =
            Pattern.compile("(?is)[-+.]?\\d[-+.,/:e\\d]*([ T]\\d.*)?|[-+]\\.\\d.*|true|false|sep=.*|[\\[{].*");

    private final Schema schema;
    private final CsvWriteOptions options;
    private final Origin origin;
    private final CsvNotation notation;
    private final List<String> separators;
    // The first column in which `""` reads as null, or -1.
    private final int marked;
    private boolean endsEmpty;

    CsvLines(Schema schema, CsvWriteOptions options, Origin origin) {
        this.schema = schema;
        this.options = options;
        this.origin = origin;
        this.notation = new CsvNotation(options);
        this.separators = IntStream.rangeClosed(0, schema.size())
                .mapToObj(index -> index == schema.size() ? "\n" : index == 0 ? "" : "" + options.separator())
                .toList();
        this.marked = IntStream.range(0, schema.size())
                .filter(index -> !isText(schema.fields().get(index).type()))
                .findFirst()
                .orElse(-1);
    }

    @Override
    public Buffer head(Scope scope) {
        if (!options.header() || schema.size() == 0) {
            return Buffer.EMPTY;
        }
        Tokens names = notation.cells(schema.names(), MISLEADING_NAME.asMatchPredicate(), scope);
        Buffer line = Weave.rows(names.count(), List.of(names), List.of("", "" + options.separator()), scope)
                .text();
        line.setByte(line.size() - 1, (byte) '\n');
        return line;
    }

    @Override
    public Buffer rows(ArrayData rows, boolean first, Scope scope) {
        List<Tokens> columns = Columns.fields(rows, notation, scope);
        if (marked >= 0 && mayHaveEmptyRows(rows)) {
            markEmptyRows(columns, scope);
        }
        return Weave.rows((int) rows.length(), columns, separators, scope).text();
    }

    @Override
    public void wrote(ArrayData batch) {
        endsEmpty = marked < 0 && mayHaveEmptyRows(batch.slice(batch.length() - 1, 1));
    }

    @Override
    public String tail() {
        return "";
    }

    @Override
    public String brokenTail() {
        return "\"\n";
    }

    @Override
    public void report() {
        if (notation.guarded() > 0) {
            notice(
                    Notice.Kind.ADJUSTED,
                    "put an apostrophe before " + Previews.counted(notation.guarded(), "cell")
                            + " that a spreadsheet would run as a formula; Sagitta takes it away on reading."
                            + " Turn formula-guard off to write text as it is");
        }
        if (endsEmpty) {
            notice(
                    Notice.Kind.DOUBT,
                    "the last row has only nulls, and readers skip such rows at the end of a file;"
                            + " set keep-empty-rows to read them, or write with a null-text");
        }
    }

    private void notice(Notice.Kind kind, String message) {
        options.notices().accept(new Notice(kind, origin.path() == null ? message : origin.path() + ": " + message));
    }

    private static boolean isText(DataType type) {
        DataType stored = Extensions.valueType(Decoding.valueType(type)).storage();
        return !(stored instanceof NullType) && Formats.forFiles(stored, ' ') == null;
    }

    private boolean mayHaveEmptyRows(ArrayData rows) {
        return options.nullText().isEmpty()
                && IntStream.range(0, schema.size()).allMatch(index -> Nulls.count(rows.field(index)) > 0);
    }

    /// Readers skip blank lines, and rows of bare separators at the end of a file.
    private void markEmptyRows(List<Tokens> columns, Scope scope) {
        Tokens own = columns.get(marked);
        Buffer empty = scope.allocate(own.count());
        int seen = 0;
        for (int row = 0; row < own.count(); row++) {
            int column = 0;
            while (column < columns.size() && columns.get(column).size(row) == 0) {
                column++;
            }
            int choice = column == columns.size() ? 1 : 0;
            empty.setByte(row, (byte) choice);
            seen |= choice;
        }
        if (seen != 0) {
            columns.set(marked, Weave.framed(own, empty, List.of(Frame.NONE, Frame.QUOTES), scope));
        }
    }
}
