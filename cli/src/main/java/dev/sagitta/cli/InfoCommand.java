package dev.sagitta.cli;

import dev.sagitta.core.internal.text.Cells;
import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.core.internal.text.SchemaText;
import dev.sagitta.ipc.IpcFile;
import dev.sagitta.ipc.IpcInfo;
import dev.sagitta.ipc.ReadOptions;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

final class InfoCommand extends Subcommand {
    private final Supplier<String> file = parameter("FILE", "The input.");

    InfoCommand() {
        super("info", "Print the format, size and counts, without reading values.");
    }

    @Override
    int run(Console console) {
        console.print(new Input(file.get(), console).withFile(ReadOptions.defaults(), InfoCommand::describe));
        return Commands.SUCCESS;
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

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
