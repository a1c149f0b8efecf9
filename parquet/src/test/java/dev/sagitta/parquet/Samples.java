package dev.sagitta.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Array;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Int64Array;
import dev.sagitta.compute.Compute;
import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Source;
import dev.sagitta.core.Allocator;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.Validation;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.StructType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import dev.sagitta.type.UnionType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// Tables and readings that several tests use.
final class Samples {
    static final ParquetWriteOptions DEFAULTS = ParquetWriteOptions.defaults();

    /// `-Deffort=10` tries ten times as many random cases.
    static final int EFFORT = Integer.getInteger("effort", 1);

    private Samples() {}

    static Table read(byte[] bytes) {
        return read(bytes, ParquetReadOptions.defaults());
    }

    static Table read(byte[] bytes, ParquetReadOptions options) {
        try (ParquetFile file = ParquetFile.open(bytes, options)) {
            return file.toTable();
        }
    }

    /// The file of one column, `x`.
    static byte[] write(ParquetWriteOptions options, DataType type, Object... values) {
        return ParquetWriter.toBytes(Table.of("x", Array.ofValues(type, values)), options);
    }

    static Array ids(int rows) {
        return Int64Array.of(LongStream.range(0, rows).toArray());
    }

    static Array column(DataType type, int rows, IntFunction<Object> value) {
        return Array.from(type, IntStream.range(0, rows).mapToObj(value).toList());
    }

    /// The rows that a query would be given, before its own filter.
    static Table given(ParquetFile file, List<String> columns, Expression... conditions) {
        List<RecordBatch> batches = new ArrayList<>();
        try (ParquetFile chosen = file.select(columns.toArray(String[]::new));
                Source.Reading reading = file.read(columns, List.of(conditions))) {
            for (BatchStream next = reading.next(); next != null; next = reading.next()) {
                try (BatchStream part = next) {
                    for (RecordBatch batch = part.next(); batch != null; batch = part.next()) {
                        batches.add(batch);
                    }
                }
            }
            return Table.fromBatches(chosen.schema(), batches);
        } finally {
            batches.forEach(RecordBatch::close);
        }
    }

    /// The values of `x` that a pruned read and then the filter give.
    static List<Object> matching(byte[] bytes, Expression condition) {
        return Compute.filter(given(ParquetFile.open(bytes), List.of("x"), condition), condition)
                .column("x")
                .toList();
    }

    static void assertSameValues(Table actual, Table expected) {
        actual.validate(Validation.FULL);
        assertThat(actual.schema().names()).isEqualTo(expected.schema().names());
        for (int index = 0; index < expected.columnCount(); index++) {
            try (ChunkedArray ours = actual.column(index);
                    ChunkedArray theirs = expected.column(index)) {
                assertThat(RandomData.comparable(ours.toList()))
                        .as("%s", expected.schema().field(index))
                        .isEqualTo(RandomData.comparable(theirs.toList()));
            }
        }
    }

    /// Whether neither a type nor any inside it is of some kind.
    static boolean hasNone(DataType type, Predicate<DataType> kind) {
        return !kind.test(type)
                && switch (type) {
                    case ExtensionType extension -> hasNone(extension.storage(), kind);
                    case DictionaryType dictionary -> hasNone(dictionary.values(), kind);
                    default -> type.children().stream().allMatch(child -> hasNone(child.type(), kind));
                };
    }

    static boolean fitsParquet(DataType type) {
        return hasNone(
                type,
                each -> each instanceof UnionType
                        || each instanceof IntervalType
                        || (each instanceof StructType && each.children().isEmpty())
                        || (each instanceof DecimalType decimal && decimal.scale() < 0));
    }

    /// Every flat type that Parquet holds, with a decimal for each way of storing one.
    static List<DataType> flatTypes() {
        return Stream.concat(
                        RandomData.flatTypes().stream().filter(Samples::fitsParquet),
                        Stream.of(
                                Types.decimal64(18, 3),
                                Types.decimal64(4, 4),
                                Types.decimal128(9, 0),
                                Types.decimal128(12, 2),
                                Types.decimal128(19, 4),
                                Types.decimal256(5, 1),
                                Types.decimal256(24, 4),
                                Types.decimal256(40, 0),
                                Types.timestamp(TimeUnit.SECOND, "Asia/Tokyo"),
                                Types.fixedSizeBinary(1),
                                Types.fixedSizeBinary(8),
                                Types.uuid(),
                                Types.json(),
                                Types.bool8()))
                .toList();
    }

    static DataType anyType(RandomData data, int depth) {
        return Stream.generate(() -> data.type(depth))
                .filter(Samples::fitsParquet)
                .findFirst()
                .orElseThrow();
    }

    static ParquetWriteOptions anyOptions(RandomData data) {
        return DEFAULTS.withCompression(data.pick(List.of(ParquetCompression.values())))
                .withEncoding(data.pick(List.of(ParquetEncoding.values())))
                .withPageRows(data.pick(List.of(3, 17, 64, 10_000)))
                .withRowGroupRows(data.pick(List.of(25L, 130L, 10_000L)))
                .withRowGroupBytes(data.pick(List.of(5_000L, 1L << 20, 1L << 20)));
    }

    /// On one or three threads, with vectors or without. Only now and then in debug mode, which is slow.
    static void assertNoLeak(RandomData data, Runnable work) {
        Allocator allocator = Allocator.create(Allocator.Options.defaults()
                .withCollect(false)
                .withDebug(data.random().nextInt(12) == 0));
        ExecutionContext.current()
                .withAllocator(allocator)
                .withThreads(data.pick(List.of(1, 3)))
                .withSimd(data.random().nextBoolean())
                .run(work);
        assertThat(allocator.stats().usedBytes()).isZero();
    }
}
