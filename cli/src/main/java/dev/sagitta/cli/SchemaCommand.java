package dev.sagitta.cli;

import dev.sagitta.core.internal.text.Cells;
import dev.sagitta.core.internal.text.SchemaText;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.table.BatchStream;
import java.util.function.Supplier;

final class SchemaCommand extends ReadingCommand {
    private final Supplier<String> file = parameter("FILE", "The input.");

    SchemaCommand() {
        super("schema", "Print the columns, with their types and metadata.");
    }

    @Override
    int run(Console console) {
        try (BatchStream stream = input(file.get(), console).stream(ReadOptions.defaults())) {
            console.print(SchemaText.of(stream.schema(), Cells.WHOLE).lines().toList());
        }
        return Commands.SUCCESS;
    }
}
