package dev.sagitta.text.internal.write;

import dev.sagitta.compute.internal.cast.Extensions;
import dev.sagitta.compute.internal.notation.Formats;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Nulls;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.text.CsvWriteOptions;
import dev.sagitta.text.Notice;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/// A header and rows of cells.
final class CsvLines implements Lines {
    private static final String NOTHING = "\"\"";
    // Without quotes, a reader could take these for data, for JSON, or for Excel's line that names the separator.
    private static final Pattern MISLEADING_NAME =
            Pattern.compile("(?is)[-+.]?\\d[-+.,/:e\\d]*([ T]\\d.*)?|[-+]\\.\\d.*|true|false|sep=.*|[\\[{].*");

    private final Schema schema;
    private final CsvWriteOptions options;
    private final Origin origin;
    private final CsvNotation notation;
    private final Strand separator;
    // The first column in which `""` reads as null, or -1.
    private final int marked;
    private boolean endsEmpty;
    private boolean holds;

    CsvLines(Schema schema, CsvWriteOptions options, Origin origin) {
        this.schema = schema;
        this.options = options;
        this.origin = origin;
        this.notation = new CsvNotation(options);
        this.separator = new Strand.Literal("" + options.separator());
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
        List<Strand> names = new ArrayList<>(notation.cells(schema.names(), MISLEADING_NAME.asMatchPredicate(), scope));
        names.add(separator);
        Buffer line = Weave.of(names, schema.size(), scope).text();
        line.setByte(line.size() - 1, (byte) '\n');
        return line;
    }

    @Override
    public Buffer rows(ArrayData rows, boolean first, Scope scope) {
        List<Strand> strands = new ArrayList<>();
        for (int index = 0; index < schema.size(); index++) {
            if (index > 0) {
                strands.add(separator);
            }
            strands.addAll(Columns.strands(rows.field(index), notation, scope));
        }
        if (schema.size() == 1 && marked == 0 && options.nullText().isEmpty() && Nulls.count(rows.field(0)) > 0) {
            // Readers skip blank lines.
            Bitmap valid = Decoding.decode(rows.field(0), scope).valid();
            strands.add(new Strand.Chosen(Frame.choices(valid, (int) rows.length(), scope), List.of(NOTHING, "")));
        }
        strands.add(new Strand.Literal("\n"));
        return Weave.of(strands, (int) rows.length(), scope).text();
    }

    @Override
    public ArrayData holdBack(ArrayData batch) {
        ArrayData last = batch.slice(batch.length() - 1, 1);
        endsEmpty = options.nullText().isEmpty()
                && IntStream.range(0, schema.size()).allMatch(index -> Nulls.isNull(last.field(index), 0));
        holds = endsEmpty && marked >= 0 && schema.size() > 1;
        return holds ? batch.slice(0, batch.length() - 1) : batch;
    }

    /// Readers skip bare separators at the end of a file. No other row gets the quotes, as Polars takes them for text.
    @Override
    public String release(boolean mayBeLast) {
        if (!holds) {
            return "";
        }
        holds = false;
        String between = "" + options.separator();
        return between.repeat(marked) + (mayBeLast ? NOTHING : "") + between.repeat(schema.size() - 1 - marked) + '\n';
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
        if (endsEmpty && marked < 0) {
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
        return Formats.forFiles(stored, ' ') == null;
    }
}
