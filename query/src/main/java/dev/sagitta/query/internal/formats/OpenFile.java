package dev.sagitta.query.internal.formats;

import dev.sagitta.ipc.IpcFile;
import dev.sagitta.parquet.ParquetFile;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.type.Schema;
import java.util.function.UnaryOperator;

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
}
