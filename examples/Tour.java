import static dev.sagitta.compute.Expressions.call;
import static dev.sagitta.compute.Expressions.col;
import static dev.sagitta.compute.Expressions.count;
import static dev.sagitta.compute.Expressions.desc;
import static dev.sagitta.compute.Expressions.sum;

import dev.sagitta.Sagitta;
import dev.sagitta.array.Array;
import dev.sagitta.array.Float64Array;
import dev.sagitta.array.Int32Array;
import dev.sagitta.compute.Compute;
import dev.sagitta.compute.SortKey;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.ValueException;
import dev.sagitta.ipc.Compression;
import dev.sagitta.ipc.WriteOptions;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.type.Types;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;

/// A short tour of Sagitta: `./sagitta run examples/Tour.java`.
class Tour {
    record Trip(String city, LocalDate day, double km, double fare, List<String> tags) {}

    void main() throws IOException {
        arrays();
        Table trips = tables();
        files(trips);
        text();

        // Closing is optional, and gives memory back at once.
        trips.close();
        IO.println(ExecutionContext.current().allocator().stats());
    }

    void arrays() {
        IO.println("Arrays are typed, and so are the results of functions on them.\n");
        try (var ages = Int32Array.of(22, 31, null, 25);
                var isOlder = Compute.greater(ages, 24);
                Int32Array older = Compute.filter(ages, isOlder);
                var nested = Array.ofValues(Types.list(Types.float64()), List.of(1.5, 2.5), null, new double[] {3})) {
            IO.println(older);
            IO.println("first: " + older.get(0) + ", mean of all: " + Compute.mean(ages));
            IO.println(nested);
            Compute.multiply(ages, 100_000_000);
        } catch (ValueException e) {
            IO.println("Overflow is an error: " + e.getMessage());
        }
    }

    Table tables() {
        IO.println("\nTables come from records and go back to them. Expressions compute on their columns.\n");
        Table trips = Table.fromRecords(
                Trip.class,
                List.of(
                        new Trip("Zürich", LocalDate.of(2026, 3, 1), 4.2, 21.5, List.of("airport")),
                        new Trip("北京", LocalDate.of(2026, 3, 1), 18.0, 12.25, List.of()),
                        new Trip("Lagos", LocalDate.of(2026, 3, 2), 12.5, 8.0, List.of("night", "rain"))));
        IO.println(Compute.project(
                trips,
                call("utf8_upper", col("city")).as("city"),
                call("strftime", col("day"), "%a %d %b").as("day"),
                call("round", col("fare").dividedBy(col("km")), 2).as("per_km")));

        Table far = Compute.sort(Compute.filter(trips, col("km").gt(10)), SortKey.asc("fare"));
        far.toRecords(Trip.class).forEach(IO::println);

        IO.println("\nQueries filter, group, join and sort, batch by batch.\n");
        IO.println(Sagitta.scan(trips)
                .groupBy("day")
                .aggregate(sum("fare").as("revenue"), count())
                .sort(desc("revenue"))
                .toTable());
        return trips;
    }

    void files(Table trips) throws IOException {
        IO.println("\nFiles are read whole, mapped without a copy, or streamed.\n");
        Path file = Files.createTempFile("trips", ".arrow");
        try {
            Sagitta.write(trips, file, WriteOptions.defaults().withCompression(Compression.ZSTD));
            try (Table read = Sagitta.read(file)) {
                IO.println("read back equal: " + read.equals(trips));
            }

            Sagitta.write(trips, file);
            try (Table mapped = Sagitta.map(file)) {
                IO.println("fares in the mapped file: " + Compute.sum(mapped.column("fare")));
            }
            try (BatchStream stream = Sagitta.stream(file)) {
                for (RecordBatch batch : stream) {
                    IO.println("first distance: "
                            + batch.column("km", Float64Array.class).get(0));
                }
            }
        } finally {
            Files.delete(file);
        }
    }

    void text() throws IOException {
        IO.println("\nCSV is read as it was saved, and its types lose nothing.\n");
        Path file = Files.createTempFile("orders", ".csv");
        try {
            Files.writeString(file, "zip;day;amount\n01067;15.01.2026;1.249,50\n20095;16.01.2026;NA\n");
            try (Table orders = Sagitta.read(file)) {
                IO.println(orders);
            }
        } finally {
            Files.delete(file);
        }
    }
}
