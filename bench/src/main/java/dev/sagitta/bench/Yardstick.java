package dev.sagitta.bench;

import static dev.sagitta.compute.Expressions.col;
import static dev.sagitta.compute.Expressions.count;
import static dev.sagitta.compute.Expressions.mean;
import static dev.sagitta.compute.Expressions.sum;
import static java.util.Objects.requireNonNull;

import dev.sagitta.Sagitta;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.compute.Compute;
import dev.sagitta.ipc.Compression;
import dev.sagitta.ipc.WriteOptions;
import dev.sagitta.parquet.ParquetCompression;
import dev.sagitta.parquet.ParquetWriteOptions;
import dev.sagitta.query.Join;
import dev.sagitta.table.Table;
import dev.sagitta.type.Types;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/// Sagitta's side of the workloads in `peers.py`, through the public API with default options.
public final class Yardstick {
    private Yardstick() {}

    /// Takes the folder of the input, then the scratch folder in which `peers.py` left `lz4.arrow`.
    public static void main(String[] args) throws Exception {
        Map<String, Supplier<Object>> jobs = workloads(Path.of(args[0]), Path.of(args[1]));
        Requests.serve(jobs.keySet(), name -> requireNonNull(jobs.get(name)));
    }

    private static Map<String, Supplier<Object>> workloads(Path data, Path scratch) {
        Table facts = Sagitta.read(data.resolve("facts.arrow"));
        Table dim = Sagitta.read(data.resolve("dim.arrow"));
        Table fifth = facts.slice(0, facts.rowCount() / 5);
        ChunkedArray textViews = Compute.cast(facts.column("text"), Types.stringView());
        ChunkedArray priceText = Compute.cast(facts.column("price"), Types.string());
        Path out = scratch.resolve("out.arrow");
        Function<WriteOptions, Object> write = options -> {
            Sagitta.write(fifth, out, options);
            return out;
        };

        Map<String, Supplier<Object>> jobs = new LinkedHashMap<>();
        jobs.put("add", () -> Compute.add(facts.column("id"), facts.column("sparse")));
        jobs.put("compare", () -> Compute.greater(facts.column("price"), 500.0));
        jobs.put("sum", () -> Compute.sum(facts.column("sparse")));
        jobs.put("min_max", () -> Compute.minMax(facts.column("noise")));
        jobs.put("stddev", () -> Compute.stddev(facts.column("noise")));
        jobs.put("filter", () -> Compute.filter(facts.column("sparse"), facts.column("flag")));
        jobs.put("filter_text", () -> Compute.filter(textViews, facts.column("flag")));
        jobs.put("take", () -> Compute.take(dim.column("weight"), facts.column("key")));
        jobs.put("upper", () -> Compute.upper(facts.column("text")));
        jobs.put("contains", () -> Compute.contains(facts.column("text"), "tango"));
        jobs.put("parse_double", () -> Compute.cast(priceText, Types.float64()));
        jobs.put("year", () -> Compute.year(facts.column("ts")));
        jobs.put("value_counts", () -> Compute.valueCounts(facts.column("category")));
        jobs.put("sort_double", () -> Compute.sortIndices(fifth.column("noise")));
        jobs.put("sort_text", () -> Compute.sortIndices(fifth.column("user")));
        jobs.putAll(queries(facts, dim));
        jobs.put("ipc_write", () -> write.apply(WriteOptions.defaults()));
        jobs.put("ipc_write_lz4", () -> write.apply(WriteOptions.defaults().withCompression(Compression.LZ4)));
        jobs.put("ipc_read_lz4", () -> Sagitta.map(scratch.resolve("lz4.arrow")));
        // Mapping validates in full unless it is told not to.
        jobs.put("ipc_validate", () -> Sagitta.map(data.resolve("facts.arrow")));
        jobs.putAll(parquet(data.resolve("facts.parquet"), fifth, scratch));
        jobs.putAll(text(data, fifth, scratch));
        return jobs;
    }

    /// `peers.py` has left each further shape in the scratch folder, as text and as an Arrow file.
    private static Map<String, Supplier<Object>> text(Path data, Table fifth, Path scratch) {
        BiFunction<Table, String, Supplier<Object>> write = (table, name) -> () -> {
            Sagitta.write(table, scratch.resolve(name));
            return scratch.resolve(name);
        };
        Function<String, Table> shape = name -> Sagitta.read(scratch.resolve(name + ".arrow"));
        Map<String, Supplier<Object>> jobs = new LinkedHashMap<>();
        jobs.put("csv_read", () -> Sagitta.read(data.resolve("facts.csv")));
        jobs.put("csv_write", write.apply(fifth, "out.csv"));
        jobs.put("json_read", () -> Sagitta.read(data.resolve("facts.jsonl")));
        for (String name : List.of("numbers", "quoted")) {
            jobs.put("csv_read_" + name, () -> Sagitta.read(scratch.resolve(name + ".csv")));
            jobs.put("csv_write_" + name, write.apply(shape.apply(name), "out.csv"));
        }
        jobs.put("json_read_nested", () -> Sagitta.read(scratch.resolve("nested.jsonl")));
        for (String name : List.of("flat", "nested")) {
            jobs.put("json_write_" + name, write.apply(shape.apply(name), "out.jsonl"));
        }
        return jobs;
    }

    /// `peers.py` has left a file of each further shape in the scratch folder.
    private static Map<String, Supplier<Object>> parquet(Path whole, Table fifth, Path scratch) {
        Path out = scratch.resolve("out.parquet");
        BiFunction<Table, ParquetCompression, Object> write = (table, codec) -> {
            Sagitta.write(table, out, ParquetWriteOptions.defaults().withCompression(codec));
            return out;
        };
        Map<String, Supplier<Object>> jobs = new LinkedHashMap<>();
        jobs.put("parquet_read", () -> Sagitta.read(whole));
        jobs.put("parquet_write", () -> write.apply(fifth, ParquetCompression.SNAPPY));
        for (String shape : List.of("plain", "zstd", "nested", "wide")) {
            Path file = scratch.resolve(shape + ".parquet");
            ParquetCompression codec = switch (shape) {
                case "plain" -> ParquetCompression.NONE;
                case "zstd" -> ParquetCompression.ZSTD;
                default -> ParquetCompression.SNAPPY;
            };
            Table rows = codec == ParquetCompression.SNAPPY ? Sagitta.read(file) : fifth;
            jobs.put("parquet_read_" + shape, () -> Sagitta.read(file));
            jobs.put("parquet_write_" + shape, () -> write.apply(rows, codec));
        }
        jobs.put("parquet_range", () -> between(whole, "id", fifth.rowCount(), fifth.rowCount() + 999));
        jobs.put("parquet_lookup", () -> between(whole, "key", 1234, 1243));
        return jobs;
    }

    private static Table between(Path file, String column, long low, long high) {
        return Sagitta.scan(file)
                .filter(col(column).ge(low).and(col(column).le(high)))
                .toTable();
    }

    static Map<String, Supplier<Object>> queries(Table facts, Table dim) {
        Map<String, Supplier<Object>> jobs = new LinkedHashMap<>();
        jobs.put("group_few", () -> group(facts, "category"));
        jobs.put("group_many", () -> group(facts, "key"));
        jobs.put("group_text", () -> group(facts, "user"));
        jobs.put("join_int", () -> join(facts, "key", dim, "key"));
        jobs.put("join_text", () -> join(facts, "user", dim, "name"));
        jobs.put(
                "pipeline",
                () -> Sagitta.scan(facts)
                        .filter(col("small").lt(50).and(col("noise").gt(-1.0)))
                        .groupBy("category")
                        .aggregate(sum(col("price").times(col("small"))))
                        .toTable());
        return jobs;
    }

    private static Table group(Table facts, String key) {
        return Sagitta.scan(facts)
                .groupBy(key)
                .aggregate(sum("price"), mean("noise"), count())
                .toTable();
    }

    private static Table join(Table facts, String left, Table dim, String right) {
        return Sagitta.scan(facts)
                .select(left, "price")
                .join(
                        Sagitta.scan(dim).select(right, "weight"),
                        Join.inner(left).to(right))
                .toTable();
    }
}
