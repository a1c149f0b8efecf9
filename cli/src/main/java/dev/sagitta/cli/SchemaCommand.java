package dev.sagitta.cli;

import dev.sagitta.core.internal.text.Cells;
import dev.sagitta.core.internal.text.SchemaText;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.table.BatchStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "schema", description = "Print the columns, with their types and metadata.")
final class SchemaCommand implements Subcommand {
    @Parameters(paramLabel = "FILE", description = "The input.")
    String file = "";

    @Override
    public int run(Console console) {
        try (BatchStream stream = new Input(file, console).stream(ReadOptions.defaults())) {
            console.print(SchemaText.of(stream.schema(), Cells.WHOLE).lines().toList());
        }
        return Commands.SUCCESS;
    }
}
