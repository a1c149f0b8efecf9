package dev.sagitta.parquet.internal.read;

import dev.sagitta.array.Scalar;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Nulls;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.ParquetInfo;
import dev.sagitta.parquet.internal.format.Chunk;
import dev.sagitta.parquet.internal.format.Encoding;
import dev.sagitta.parquet.internal.format.RowGroup;
import dev.sagitta.parquet.internal.format.Statistics;
import dev.sagitta.parquet.internal.prune.Bounds;
import dev.sagitta.parquet.internal.prune.Pruning;
import dev.sagitta.parquet.internal.schema.Leaf;
import dev.sagitta.parquet.internal.schema.Node;
import dev.sagitta.parquet.internal.schema.Tree;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.TimeUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A file's footer as users see it.
public final class Description {
    private Description() {}

    public static ParquetInfo of(FileReader file) {
        List<Leaf> leaves = Tree.columns(file.footer().root(), TimeUnit.NANOSECOND, Metadata.EMPTY).stream()
                .flatMap(Node::leaves)
                .toList();
        return new ParquetInfo(
                file.source().size(),
                file.footer().writer(),
                IntStream.range(0, file.footer().groups().size())
                        .mapToObj(index -> group(file, index, leaves))
                        .toList());
    }

    private static ParquetInfo.RowGroup group(FileReader file, int index, List<Leaf> leaves) {
        RowGroup group = file.footer().groups().get(index);
        List<ParquetInfo.Column> columns = new ArrayList<>();
        for (Leaf leaf : leaves) {
            try {
                columns.add(column(leaf, group, file.pruning()));
            } catch (SagittaException e) {
                throw file.origin().blame(e.at(leaf.place()).at("row group " + index));
            }
        }
        return new ParquetInfo.RowGroup(group.rows(), List.copyOf(columns));
    }

    private static ParquetInfo.Column column(Leaf leaf, RowGroup group, Pruning pruning) {
        Chunk chunk = group.chunks().get(leaf.index());
        Statistics statistics = pruning.statistics(leaf, group);
        return new ParquetInfo.Column(
                leaf.name(),
                leaf.physical().name(),
                chunk.packing().name(),
                chunk.encodings().stream().map(Encoding::name).toList(),
                chunk.entries(),
                chunk.pages().size(),
                chunk.expandedBytes(),
                statistics.nulls() < 0 ? OptionalLong.empty() : OptionalLong.of(statistics.nulls()),
                bound(statistics.min(), leaf),
                bound(statistics.max(), leaf),
                chunk.columnIndex().size() > 0,
                chunk.bloomFilter() > 0);
    }

    private static @Nullable Scalar bound(byte @Nullable [] stored, Leaf leaf) {
        try (Scope scratch = Scope.open()) {
            ArrayData value = Bounds.of(Collections.singletonList(stored), leaf, leaf.stored(), scratch);
            return Nulls.isNull(value, 0) ? null : Failures.valueAt(value, 0);
        } catch (ValueException | InvalidDataException _) {
            return null;
        }
    }
}
