package dev.sagitta.cli;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.text.Cells;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.core.internal.text.SchemaText;
import dev.sagitta.ipc.IpcFile;
import dev.sagitta.ipc.IpcInfo;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.query.internal.formats.OpenFile;
import dev.sagitta.text.Notice;
import dev.sagitta.text.internal.read.Document;
import dev.sagitta.type.Field;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Supplier;

final class InfoCommand extends ReadingCommand {
    private final Supplier<String> file = parameter("FILE", "The input.");
    private final Supplier<Long> limit =
            count("-n", "--limit", 10, "List at most this many of Parquet's row groups; by default 10.");
    private final Supplier<Long> group =
            count("-g", "--row-group", -1, "Describe the columns in this row group alone, counted from 0.");

    InfoCommand() {
        super("info", "Print the format, sizes, counts and statistics; for text, its types and all notices.");
    }

    @Override
    int run(Console console) {
        console.print(input(file.get(), console).withFile(ReadOptions.defaults(), this::describe));
        return Commands.SUCCESS;
    }

    /// They are part of the report.
    @Override
    Consumer<Notice> notices() {
        return _ -> {};
    }

    private List<String> describe(OpenFile opened) {
        OptionalLong chosen = group.get() < 0 ? OptionalLong.empty() : OptionalLong.of(group.get());
        return switch (opened) {
            case OpenFile.OfIpc ipc when chosen.isEmpty() -> describe(ipc.file());
            case OpenFile.OfText opening when chosen.isEmpty() -> describe(opening.document());
            case OpenFile.OfIpc _, OpenFile.OfText _ -> throw new ArgumentException("--row-group is only for Parquet");
            case OpenFile.OfParquet parquet -> ParquetReport.lines(parquet.file(), limit.get(), chosen);
        };
    }

    private static List<String> describe(IpcFile file) {
        IpcInfo info = file.info();
        List<String> lines = new ArrayList<>(List.of(
                "format:       Arrow IPC " + word(info.format()),
                "version:      V" + info.metadataVersion(),
                "byte order:   " + (info.byteOrder().equals(ByteOrder.BIG_ENDIAN) ? "big-endian" : "little-endian"),
                "compression:  " + word(info.compression()),
                "bytes:        " + Previews.grouped(info.bytes()),
                "rows:         " + Previews.grouped(info.rowCount()),
                "columns:      " + Previews.grouped(file.schema().size()),
                "batches:      " + Previews.grouped(info.batchCount()),
                "dictionaries: " + Previews.grouped(info.dictionaryCount())));
        lines.addAll(SchemaText.lines(file.metadata(), "metadata:     ", Cells.WHOLE));
        return lines;
    }

    private List<String> describe(Document document) {
        List<String> lines = new ArrayList<>(List.of(
                "format:       " + document.format(),
                "rows:         " + Previews.grouped(document.rowCount()),
                "columns:      " + Previews.grouped(document.schema().size())));
        String name = Escapes.visible(Path.of(file.get()) + ": ");
        for (Notice notice : document.notices()) {
            String message = notice.message();
            lines.add("%-14s%s"
                    .formatted(
                            word(notice.kind()) + ":",
                            message.substring(message.startsWith(name) ? name.length() : 0)));
        }
        TextTable types = new TextTable(List.of("column", "type"), 0, 0);
        for (Field field : document.schema().fields()) {
            types.add(Escapes.cell(field.name()), Escapes.visible(field.type().toString()));
        }
        lines.addAll(types.lines());
        return lines;
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
