package dev.sagitta.jdbc;

import dev.sagitta.array.Array;
import dev.sagitta.array.ArrayBuilder;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.CancelledException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.TypeException;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The rows of a result set, in batches.
final class ResultStream extends BatchStream {
    private final ResultSet rows;
    private final List<SqlType> columns;
    private final Dialect dialect;
    private final JdbcOptions options;
    private final @Nullable FetchSize fetchSize;
    private long batchNumber;
    private boolean ended;

    private ResultStream(
            Schema schema,
            ResultSet rows,
            List<SqlType> columns,
            Dialect dialect,
            JdbcOptions options,
            @Nullable FetchSize fetchSize) {
        super(schema);
        this.rows = rows;
        this.columns = columns;
        this.dialect = dialect;
        this.options = options;
        this.fetchSize = fetchSize;
    }

    static BatchStream of(ResultSet rows, Dialect dialect, JdbcOptions options, boolean setsFetchSize)
            throws SQLException {
        ResultSetMetaData description = rows.getMetaData();
        List<SqlType> columns = SqlTypes.ofColumns(description, dialect);
        List<Field> fields = new ArrayList<>();
        for (SqlType column : columns) {
            String name = description.getColumnLabel(fields.size() + 1);
            // Always nullable: drivers call a column not null even on the empty side of an outer join.
            Field field = Field.of(name, options.types().getOrDefault(name, column.arrow()));
            if (column.isOpaque()) {
                throw new TypeException("JDBC gives no exact form of a "
                                + description.getColumnTypeName(fields.size() + 1) + "; cast it, or select its parts")
                        .at(place(field));
            }
            fields.add(field);
        }
        Schema schema = Schema.of(fields);
        // A mistyped name would otherwise be ignored.
        for (String name : options.types().keySet()) {
            if (!schema.names().contains(name)) {
                throw new ArgumentException(
                        "a type is given for \"" + name + "\", but the columns are " + schema.names());
            }
        }
        return new ResultStream(schema, rows, columns, dialect, options, setsFetchSize ? new FetchSize() : null);
    }

    static String place(Field column) {
        return "column \"" + column.name() + "\"";
    }

    @Override
    protected @Nullable RecordBatch read() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancelledException("the thread was interrupted");
        }
        List<ArrayBuilder<?>> builders = new ArrayList<>();
        List<Array> arrays = new ArrayList<>();
        try {
            schema().fields().forEach(field -> builders.add(ArrayBuilder.of(field.type())));
            if (fill(builders) == 0) {
                return null;
            }
            batchNumber++;
            builders.forEach(builder -> arrays.add(builder.build()));
            return RecordBatch.of(schema(), arrays);
        } catch (SQLException e) {
            throw new DatabaseException(e);
        } finally {
            builders.forEach(ArrayBuilder::close);
            arrays.forEach(Array::close);
        }
    }

    private int fill(List<ArrayBuilder<?>> builders) throws SQLException {
        ColumnReader[] readers = new ColumnReader[columns.size()];
        Arrays.setAll(readers, index -> ColumnReader.of(columns.get(index), builders.get(index), dialect));
        int count = 0;
        long bytes = 0;
        while (!ended && count < options.batchRows() && bytes < options.batchBytes()) {
            ended = !rows.next();
            if (!ended) {
                long rowBytes = readRow(readers, count++);
                bytes += rowBytes;
                if (fetchSize != null) {
                    fetchSize.afterRow(rows, rowBytes);
                }
            }
        }
        return count;
    }

    private long readRow(ColumnReader[] readers, long row) {
        long bytes = 0;
        int index = 0;
        try {
            for (; index < readers.length; index++) {
                bytes += readers[index].append(rows, index + 1);
            }
            return bytes;
        } catch (SQLException e) {
            throw located(new DatabaseException(e), index, row);
        } catch (SagittaException e) {
            throw located(e, index, row);
        }
    }

    private SagittaException located(SagittaException failure, int column, long row) {
        // A builder names the row itself, unless the value lies inside a list.
        if (!failure.getMessage().startsWith("row ") || columns.get(column).element() != null) {
            failure.at("row " + row);
        }
        return failure.at("batch " + batchNumber + ", " + place(schema().field(column)));
    }
}
