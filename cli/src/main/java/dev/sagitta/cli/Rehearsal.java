package dev.sagitta.cli;

import dev.sagitta.Sagitta;
import dev.sagitta.array.Array;
import dev.sagitta.parquet.ParquetWriteOptions;
import dev.sagitta.table.Table;
import dev.sagitta.type.Types;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/// Uses each command once. The launcher runs this after a build, so that the JVM caches the classes that they need.
final class Rehearsal {
    private static final String PROGRAM = """
            import dev.sagitta.*;
            import dev.sagitta.table.*;
            record Row(long id, String name) {}
            void main() {
                var rows = IntStream.range(0, 9999).mapToObj(i -> new Row(i, "row " + i)).toList();
                try (Table table = Table.fromRecords(Row.class, rows)) {
                    Sagitta.write(table, Path.of("rows.arrow"));
                    Sagitta.write(table, Path.of("rows.parquet"));
                    Sagitta.read(Path.of("rows.parquet")).close();
                    Sagitta.write(table, Path.of("rows.csv"));
                    Sagitta.read(Path.of("rows.csv")).close();
                }
                for (Row row : Sagitta.read(Path.of("rows.arrow")).slice(0, 1).toRecords(Row.class)) {
                    IO.println(Table.fromRecords(Row.class, List.of(row)));
                }
            }
            """;

    private record Place(String city, float height) {}

    private record Sample(
            long id,
            int count,
            double price,
            boolean paid,
            String name,
            BigDecimal amount,
            LocalDate day,
            ZonedDateTime at,
            List<Place> places,
            Map<String, byte[]> extras,
            UUID key) {}

    private Rehearsal() {}

    /// Works in the current folder. The argument `run` rehearses that command, and any other all the rest.
    public static void main(String[] arguments) throws Throwable {
        if (arguments[0].equals("run")) {
            Jdk.runSource(Files.writeString(Path.of("Sample.java"), PROGRAM).toString());
        } else {
            commands("sample.arrow", "sample.arrows", "sample.parquet");
            text("sample.arrow", "sample.csv", "sample.jsonl");
        }
        Main.main(new String[] {"--version"});
    }

    private static void commands(String file, String stream, String parquet) {
        Sagitta.write(sample(), Path.of(file));
        for (String codec : List.of("none", "lz4", "zstd")) {
            perform("convert", file, stream, "--compression", codec);
            perform("head", stream, "--columns", "id,name", "--limit", "5");
            perform("diff", stream, stream);
        }
        for (String codec : List.of("none", "lz4", "gzip", "zstd", "snappy")) {
            perform("convert", file, parquet, "--compression", codec);
            perform("head", parquet, "--columns", "id,name", "--limit", "5");
        }
        perform("convert", parquet, stream);
        Sagitta.write(sample(), Path.of(parquet), ParquetWriteOptions.defaults().withRowGroupRows(500));
        for (String command : List.of("head", "tail", "cat", "schema", "info", "stats", "layout", "validate")) {
            perform(command, file);
            perform(command, parquet);
        }
        perform("--help");
        perform("diff", file, stream);
    }

    private static void text(String file, String... texts) {
        for (String text : texts) {
            perform("convert", file, text);
            perform("convert", text, text + ".gz");
            perform("convert", text + ".gz", "sample.parquet");
            perform("cat", text, "--format", "csv", "--type", "id=string");
            for (String command : List.of("head", "tail", "schema", "info", "stats", "validate")) {
                perform(command, text);
            }
        }
    }

    private static Table sample() {
        Sample row = new Sample(
                1,
                2,
                1.0 / 3,
                true,
                "北京",
                BigDecimal.TEN,
                LocalDate.EPOCH,
                Instant.EPOCH.atZone(ZoneId.of("Europe/Paris")),
                Arrays.asList(new Place("Zürich", 408), null),
                Map.of("a", new byte[1]),
                new UUID(1, 2));
        return Table.fromRecords(Sample.class, Collections.nCopies(1000, row))
                .withColumn(
                        "kind",
                        Array.from(Types.dictionary(Types.int32(), Types.string()), Collections.nCopies(1000, "a")))
                .withColumn("note", Array.from(Types.stringView(), Collections.nCopies(1000, "longer than a view")));
    }

    private static void perform(String... arguments) {
        Console silent =
                new Console(InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err, Set.of());
        Commands.execute(silent, arguments);
    }
}
