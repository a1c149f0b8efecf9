package dev.sagitta.cli;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.duckdb.DuckDb;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.query.Query;
import dev.sagitta.query.ScanOptions;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Runs SQL on files, and prints or writes the result. DuckDB is loaded only when this runs.
final class SqlCommand extends ReadingCommand {
    private final Supplier<String> sql = parameter("QUERY", "DuckDB's SQL. The last statement gives the result.");
    private final Supplier<@Nullable List<String>> tables = settings(
            "--table",
            "NAME=PATH",
            "Let a name stand for a file, folder or glob, or for - standard input. Repeatable.");
    private final Supplier<@Nullable String> to =
            setting("-o", "OUT", "Write the result to this file, in the format of its ending, as convert does.");
    private final OutputFlags flags = new OutputFlags(
            this, "The format of the result", "csv", "tsv", "jsonl", "json", "parquet", "arrow", "arrows");

    SqlCommand() {
        super("sql", "Run SQL on files, with DuckDB.");
    }

    @Override
    int run(Console console) {
        String out = to.get();
        Output output = out == null ? flags.printing(console) : new Output(out, flags, "", console);
        Map<String, Input> inputs = inputs(console);
        Input.prepareToReadAll(inputs.values().toArray(Input[]::new));
        List<BatchStream> pipes = new ArrayList<>();
        try (DuckDb db = DuckDb.open()) {
            inputs.forEach((name, input) -> db.register(name, scan(input, pipes)));
            try (BatchStream result = db.query(sql.get())) {
                if (output == null) {
                    draw(result, console);
                } else {
                    output.write(result, null);
                }
            }
        } finally {
            pipes.forEach(BatchStream::close);
        }
        return Commands.SUCCESS;
    }

    private Map<String, Input> inputs(Console console) {
        Map<String, Input> inputs = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String table : Objects.requireNonNullElse(tables.get(), List.<String>of())) {
            String[] parts = table.split("=", 2);
            if (parts.length < 2 || parts[0].isEmpty() || parts[1].isEmpty()) {
                throw new ArgumentException("--table is NAME=PATH, not " + Escapes.quoted(table));
            }
            if (inputs.put(parts[0], input(parts[1], console)) != null) {
                throw new ArgumentException("two tables have the name " + Escapes.quoted(parts[0]));
            }
        }
        if (inputs.values().stream().filter(Input::isStandard).count() > 1) {
            throw new ArgumentException("only one table can be standard input");
        }
        return inputs;
    }

    private static Query scan(Input input, List<BatchStream> pipes) {
        Path path = Path.of(input.argument());
        if (input.isStandard() || (Files.exists(path) && !input.isFile() && !Files.isDirectory(path))) {
            pipes.add(input.stream(ReadOptions.defaults()));
            return Query.of(pipes.getLast());
        }
        ScanOptions options = ScanOptions.defaults().withText(input.text());
        return Query.of(List.of(path), input.parquet() == null ? options : options.withParquet(input.parquet()));
    }

    private static void draw(BatchStream result, Console console) {
        // A plan is a drawing, whose line breaks a cell would escape.
        if (result.schema().names().equals(List.of("explain_key", "explain_value"))) {
            try (Table plans = result.toTable()) {
                console.print(plans.column(1).toList().stream()
                        .flatMap(plan -> String.valueOf(plan).lines())
                        .map(Escapes::visible)
                        .toList());
            }
            return;
        }
        try (RowPrinter printer = new RowPrinter(result.schema(), true, console)) {
            result.forEach(printer::add);
        }
    }
}
