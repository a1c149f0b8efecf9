package dev.sagitta.cli;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.parquet.ParquetReadOptions;
import dev.sagitta.text.Notice;
import dev.sagitta.text.TextReadOptions;
import dev.sagitta.type.TimeUnit;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A command that reads data, with the options that say how.
abstract class ReadingCommand extends Subcommand {
    private static final String INT96_OPTION = "--int96-unit";

    private final Supplier<String> int96Unit = word(
            INT96_OPTION, "UNIT", "", "Read Parquet's INT96 timestamps in s, ms, us or ns, and drop finer digits.");
    private final Supplier<@Nullable String> badRowsFile =
            setting("--bad-rows", "FILE", "Skip the rows of text that are broken, and list them in this file.");
    private @Nullable BadRows badRows;
    private @Nullable Notices notices;

    final TextFlags text = new TextFlags(this);

    ReadingCommand(String name, String description) {
        super(name, description);
    }

    /// The message of a failure, with the option for what it tells the user to ask for.
    static String explained(SagittaException failure) {
        String message = failure.getMessage();
        return message.endsWith("as the INT96 unit")
                ? message.replaceFirst("ask for (\\w+) as the INT96 unit$", "use " + INT96_OPTION + " $1")
                : message;
    }

    @Override
    final int perform(Console console) {
        String file = badRowsFile.get();
        try (Notices heard = new Notices(console);
                BadRows skipped = file == null ? null : new BadRows(file, arguments(), heard, console)) {
            notices = heard;
            badRows = skipped;
            int status = run(console);
            if (skipped != null) {
                skipped.succeed();
            }
            return status;
        }
    }

    final Input input(String argument, Console console) {
        TextReadOptions options = (mayHaveRare() ? text.options() : TextReadOptions.defaults()).withNotices(notices());
        return new Input(
                argument,
                console,
                int96Unit.get().isEmpty() ? null : parquet(int96Unit.get()),
                badRows == null ? options : options.withBadRows(badRows));
    }

    /// Who hears what a reader or writer of text decides.
    Consumer<Notice> notices() {
        return requireNonNull(notices);
    }

    /// The options that read these columns, or all if none is named.
    static ReadOptions reading(List<String> columns) {
        return columns.isEmpty()
                ? ReadOptions.defaults()
                : ReadOptions.defaults().withColumns(columns);
    }

    private List<String> arguments() {
        return spec.positionalParameters().stream()
                .flatMap(parameter -> parameter.stringValues().stream())
                .toList();
    }

    private static ParquetReadOptions parquet(String word) {
        for (TimeUnit unit : TimeUnit.values()) {
            if (word.equalsIgnoreCase(unit.symbol()) || word.equalsIgnoreCase(unit.name())) {
                return ParquetReadOptions.defaults().withInt96Unit(unit);
            }
        }
        throw new ArgumentException(INT96_OPTION + " is s, ms, us or ns, not " + Escapes.quoted(word));
    }
}
