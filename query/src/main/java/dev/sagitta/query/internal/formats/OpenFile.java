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
            try (RecordBatch batch = file.batch(index)) {
                return Table.of(batch);
            }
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

    /// @param check is given each table, which it closes if it fails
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
        public OpenFile column(int index) {
            return new OfParquet(file.select(schema().field(index).name()), check);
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
