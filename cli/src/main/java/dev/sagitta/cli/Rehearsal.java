package dev.sagitta.cli;

import dev.sagitta.Sagitta;
import dev.sagitta.array.Array;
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

    /// The one argument is a folder to work in.
    public static void main(String[] arguments) throws Throwable {
        Path folder = Path.of(arguments[0]);
        String file = folder.resolve("sample.arrow").toString();
        String stream = folder.resolve("sample.arrows").toString();
        Sagitta.write(sample(), Path.of(file));
        for (String codec : List.of("none", "lz4", "zstd")) {
            perform("convert", file, stream, "--compression", codec);
            perform("head", stream, "--columns", "id,name", "--limit", "5");
        }
        for (String command : List.of("cat", "schema", "info", "layout", "validate", "--help")) {
            perform(command, file);
        }
        perform("diff", file, stream);
        Path program = Files.writeString(folder.resolve("Sample.java"), """
                import dev.sagitta.array.*;
                record Row(int id) {}
                void main() { List.of(new Row(1)).forEach(row -> Int32Array.of(row.id()).toString()); }
                """);
        Jdk.runSource(program.toString());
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
        return Table.fromRecords(Sample.class, Collections.nCopies(100, row))
                .withColumn(
                        "kind",
                        Array.from(Types.dictionary(Types.int32(), Types.string()), Collections.nCopies(100, "a")))
                .withColumn("note", Array.from(Types.stringView(), Collections.nCopies(100, "longer than a view")));
    }

    private static void perform(String... arguments) {
        Console silent =
                new Console(InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err, Set.of());
        Commands.execute(silent, arguments);
    }
}
