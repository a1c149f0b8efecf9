package dev.sagitta.query.internal.formats;

import dev.sagitta.ipc.IpcFile;
import dev.sagitta.parquet.ParquetFile;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.text.internal.read.Document;
import dev.sagitta.type.Schema;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Random access to a file of any format. Whatever comes from it outlives it.
public sealed interface OpenFile extends AutoCloseable {
    Schema schema();

    long rowCount();

    /// What the format calls the runs of rows that a file is made of, in the singular.
    String partName();

    int partCount();

    Table part(int index);

    /// The same as one batch, with its buffers as they were read where it can.
    RecordBatch batch(int index);

    /// The same file with only the column at this position.
    OpenFile column(int index);

    Table toTable();

    @Override
    void close();

    record OfIpc(IpcFile file) implements OpenFile {
        @Override
        public Schema schema() {
            return file.schema();
        }

        @Override
        public long rowCount() {
            return file.info().rowCount();
        }

        @Override
        public String partName() {
            return "batch";
        }

        @Override
        public int partCount() {
            return file.batchCount();
        }

        @Override
        public Table part(int index) {
            try (RecordBatch batch = batch(index)) {
                return Table.of(batch);
            }
        }

        @Override
        public RecordBatch batch(int index) {
            return file.batch(index);
        }

        @Override
        public OpenFile column(int index) {
            return new OfIpc(file.select(index));
        }

        @Override
        public Table toTable() {
            return file.toTable();
        }

        @Override
        public void close() {
            file.close();
        }
    }

    /// Each table goes through `check`, which takes it over.
    record OfParquet(ParquetFile file, UnaryOperator<Table> check) implements OpenFile {
        @Override
        public Schema schema() {
            return file.schema();
        }

        @Override
        public long rowCount() {
            return file.rowCount();
        }

        @Override
        public String partName() {
            return "row group";
        }

        @Override
        public int partCount() {
            return file.rowGroupCount();
        }

        @Override
        public Table part(int index) {
            return check.apply(file.rowGroup(index));
        }

        @Override
        public RecordBatch batch(int index) {
            try (Table group = part(index)) {
                return group.combine();
            }
        }

        @Override
        public OpenFile column(int index) {
            return new OfParquet(file.selectAt(index), check);
        }

        @Override
        public Table toTable() {
            return check.apply(file.toTable());
        }

        @Override
        public void close() {
            file.close();
        }
    }

    /// The document must be repeatable. With `only` it is one column of another, which must stay open.
    record OfText(Document document, @Nullable String only) implements OpenFile {
        @Override
        public Schema schema() {
            Schema all = document.schema();
            return only == null ? all : all.select(all.indexOf(only));
        }

        @Override
        public long rowCount() {
            return document.rowCount();
        }

        @Override
        public String partName() {
            return "block";
        }

        @Override
        public int partCount() {
            document.schema();
            return document.partCount();
        }

        @Override
        public Table part(int index) {
            List<String> columns = schema().names();
            try (BatchStream block = document.part(index, columns)) {
                return block.toTable();
            }
        }

        @Override
        public RecordBatch batch(int index) {
            try (Table block = part(index)) {
                return block.combine();
            }
        }

        @Override
        public OpenFile column(int index) {
            return new OfText(document, schema().field(index).name());
        }

        @Override
        public Table toTable() {
            return only == null ? document.toTable() : columns(List.of(only));
        }

        /// Each call goes through all the text.
        public Table columns(List<String> names) {
            try (BatchStream batches = document.stream(names)) {
                return batches.toTable();
            }
        }

        @Override
        public void close() {
            if (only == null) {
                document.close();
            }
        }
    }
}
