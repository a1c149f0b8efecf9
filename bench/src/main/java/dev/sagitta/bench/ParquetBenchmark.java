package dev.sagitta.bench;

import dev.hardwood.InputFile;
import dev.hardwood.reader.ColumnReaders;
import dev.hardwood.schema.ColumnProjection;
import dev.sagitta.Sagitta;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.MessageType;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/// Streams every column of a file through each Java library's columnar reader: `bench/jmh Parquet -p file=FILE`.
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 4)
@Measurement(iterations = 3, time = 2)
@Fork(
        value = 1,
        jvmArgsAppend = {"--add-modules=jdk.incubator.vector", "--enable-native-access=ALL-UNNAMED"})
public class ParquetBenchmark {
    @Param("facts.parquet")
    public String file = "";

    @Benchmark
    public long sagitta() {
        long rows = 0;
        try (BatchStream stream = Sagitta.stream(Path.of(file))) {
            for (RecordBatch batch : stream) {
                rows += batch.rowCount();
            }
        }
        return rows;
    }

    @Benchmark
    public long hardwood() throws IOException {
        long rows = 0;
        try (var reader = dev.hardwood.reader.ParquetFileReader.open(InputFile.of(Path.of(file)));
                ColumnReaders columns = reader.columnReaders(ColumnProjection.all())) {
            while (columns.nextBatch()) {
                rows += columns.getRecordCount();
            }
        }
        return rows;
    }

    /// It makes no records and stores no values, and has no threads of its own.
    @Benchmark
    public void parquetJava(Blackhole values) throws IOException {
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(Path.of(file)))) {
            MessageType schema = reader.getFileMetaData().getSchema();
            for (PageReadStore group = reader.readNextRowGroup(); group != null; group = reader.readNextRowGroup()) {
                var store = new ColumnReadStoreImpl(
                        group,
                        new DummyRecordConverter(schema).getRootConverter(),
                        schema,
                        reader.getFileMetaData().getCreatedBy());
                for (ColumnDescriptor column : schema.getColumns()) {
                    drain(
                            store.getColumnReader(column),
                            group.getPageReader(column).getTotalValueCount(),
                            values);
                }
            }
        }
    }

    private static void drain(ColumnReader column, long count, Blackhole values) {
        for (long entry = 0; entry < count; entry++, column.consume()) {
            if (column.getCurrentDefinitionLevel() == column.getDescriptor().getMaxDefinitionLevel()) {
                switch (column.getDescriptor().getPrimitiveType().getPrimitiveTypeName()) {
                    case BOOLEAN -> values.consume(column.getBoolean());
                    case INT32 -> values.consume(column.getInteger());
                    case INT64 -> values.consume(column.getLong());
                    case FLOAT -> values.consume(column.getFloat());
                    case DOUBLE -> values.consume(column.getDouble());
                    default -> values.consume(column.getBinary());
                }
            }
        }
    }
}
