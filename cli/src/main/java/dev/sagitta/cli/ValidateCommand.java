package dev.sagitta.cli;

import dev.sagitta.core.SagittaException;
import dev.sagitta.core.Validation;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import java.util.List;
import java.util.function.Supplier;

final class ValidateCommand extends ReadingCommand {
    private final Supplier<List<String>> files = parameters("FILE", 1, "The inputs.");
    private final Supplier<Boolean> strict =
            flag("--strict", "Also check the ranges of values, such as times and decimals.");

    ValidateCommand() {
        super("validate", "Check every batch: sizes, offsets, indices and UTF-8.");
    }

    @Override
    int run(Console console) {
        Input[] inputs = files.get().stream().map(file -> input(file, console)).toArray(Input[]::new);
        Input.prepareToReadAll(inputs);
        int status = Commands.SUCCESS;
        for (Input input : inputs) {
            String size;
            try {
                size = validate(input);
            } catch (SagittaException e) {
                console.complain(explained(e));
                status = Commands.BAD_DATA;
                continue;
            }
            console.print(List.of(Escapes.visible(input.name()) + ": valid, " + size));
        }
        return status;
    }

    private String validate(Input input) {
        ReadOptions options = ReadOptions.defaults().withValidation(strict.get() ? Validation.STRICT : Validation.FULL);
        try (BatchStream stream = input.streamWithProgress(options)) {
            long rows = 0;
            for (RecordBatch batch : stream) {
                rows += batch.rowCount();
            }
            return Previews.counted(rows, "row") + ", "
                    + Previews.counted(stream.schema().size(), "column");
        }
    }
}
