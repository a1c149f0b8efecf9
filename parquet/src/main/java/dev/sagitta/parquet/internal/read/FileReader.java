package dev.sagitta.parquet.internal.read;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.core.internal.io.Storage;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.loop.Task;
import dev.sagitta.core.internal.memory.Content;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.ParquetReadOptions;
import dev.sagitta.parquet.internal.format.Footer;
import dev.sagitta.parquet.internal.format.RowGroup;
import dev.sagitta.parquet.internal.prune.Pruning;
import dev.sagitta.parquet.internal.schema.Hints;
import dev.sagitta.parquet.internal.schema.Node;
import dev.sagitta.parquet.internal.schema.Projection;
import dev.sagitta.parquet.internal.schema.Tree;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StructType;
import dev.sagitta.type.TimeUnit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/// An open file, and the columns that are read from it.
///
/// @param all every column that conditions may name
public record FileReader(
        Storage source,
        Origin origin,
        Footer footer,
        ParquetReadOptions options,
        List<Node> all,
        List<Node> columns,
        Schema schema,
        StructType rowType)
        implements Content {
    private static final String SPARK_KEY = "org.apache.spark.sql.parquet.row.metadata";
    /// A longer batch of a stream would only leave the cache.
    private static final long STREAM_ROWS = 4L * Pieces.ROWS;

    private static final long TABLE_BYTES = 512 << 20;
    private static final long TABLE_ROWS = 1 << 24;

    public static FileReader open(Storage source, Origin origin, ParquetReadOptions options) {
        Footer footer = Footer.read(source);
        Metadata metadata = footer.metadata();
        // Spark has microseconds, and dates such as 9999-12-31 that nanoseconds cannot reach.
        TimeUnit usual = metadata.get(SPARK_KEY).isPresent() ? TimeUnit.MICROSECOND : TimeUnit.NANOSECOND;
        List<Node> stored =
                Tree.columns(footer.root(), Objects.requireNonNullElse(options.int96Unit(), usual), metadata);
        long leaves = stored.stream().flatMap(Node::leaves).count();
        for (int group = 0; group < footer.groups().size(); group++) {
            if (footer.groups().get(group).chunks().size() != leaves) {
                throw new InvalidDataException("it does not have the " + leaves + " columns of the schema")
                        .at("row group " + group);
            }
        }
        Schema hints = Hints.decode(metadata);
        List<Node> all = Projection.withDictionaries(Hints.apply(stored, hints.fields()), options.dictionaries());
        metadata = metadata.without(Hints.KEY);
        for (Map.Entry<String, String> entry : hints.metadata().entries()) {
            metadata =
                    metadata.get(entry.getKey()).isEmpty() ? metadata.with(entry.getKey(), entry.getValue()) : metadata;
        }
        Schema schema = Projection.schema(all).withMetadata(metadata);
        FileReader whole = new FileReader(source, origin, footer, options, all, all, schema, schema.toStruct());
        return options.columns() == null ? whole : whole.select(options.columns());
    }

    /// See [Projection#of].
    public FileReader select(List<String> names) {
        return with(Projection.of(columns, names));
    }

    public FileReader with(List<Node> chosen) {
        Schema own = Projection.schema(chosen).withMetadata(schema.metadata());
        return new FileReader(source, origin, footer, options, columns, chosen, own, own.toStruct());
    }

    /// The row groups in which all the conditions may hold.
    public BitSet groups(List<Expression> conditions) {
        try {
            return pruning().groups(conditions);
        } catch (SagittaException e) {
            throw origin.blame(e);
        }
    }

    public Task<RecordBatch> batches(int group, List<Expression> conditions, long batchBytes) {
        return new RowGroupReader(this, group, conditions, batchBytes, STREAM_ROWS);
    }

    /// Some row groups, in as few batches as their columns fit in.
    public Table toTable(int from, int to) {
        try (Scope scratch = Scope.open()) {
            List<List<ArrayData>> batches = Parallel.map(to - from, group -> {
                List<ArrayData> own = new ArrayList<>();
                try (Task<RecordBatch> reader =
                        new RowGroupReader(this, from + group, List.of(), TABLE_BYTES, TABLE_ROWS)) {
                    for (RecordBatch next = reader.next(); next != null; next = reader.next()) {
                        try (RecordBatch batch = next) {
                            own.add(scratch.pin(batch));
                        }
                    }
                }
                return own;
            });
            return Handles.table(
                    schema,
                    new Chunks(rowType, batches.stream().flatMap(List::stream).toList()));
        }
    }

    @Override
    public void heldBy(Scope scope) {
        scope.hold(source);
    }

    Pruning pruning() {
        return new Pruning(source, footer, all);
    }

    List<Node> columnsOf(List<Expression> conditions) {
        Set<String> names = conditions.stream()
                .flatMap(condition -> condition.columns().stream())
                .collect(Collectors.toSet());
        return names.isEmpty()
                ? List.of()
                : all.stream()
                        .filter(column -> names.contains(column.field().name()))
                        .toList();
    }

    ColumnsReader reader(List<Node> some, RowGroup group) {
        return new ColumnsReader(source, some, group, options.int96Unit() != null);
    }
}
