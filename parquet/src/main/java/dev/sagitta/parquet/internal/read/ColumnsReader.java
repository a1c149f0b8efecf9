package dev.sagitta.parquet.internal.read;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.io.Storage;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.internal.format.Chunk;
import dev.sagitta.parquet.internal.format.RowGroup;
import dev.sagitta.parquet.internal.schema.Leaf;
import dev.sagitta.parquet.internal.schema.Node;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Reads some columns of one row group forwards, with their leaves side by side.
final class ColumnsReader implements AutoCloseable {
    /// Less than this is not worth another thread.
    private static final long BYTES_WORTH_THREADS = 64 << 10;

    private final Storage file;
    private final List<Node> columns;
    private final RowGroup group;
    private final boolean truncates;
    private final List<Assembly.Branch> branches;
    private final @Nullable LeafReader[] readers;
    // The largest first, so that threads end together.
    private final List<Integer> order;

    ColumnsReader(Storage file, List<Node> columns, RowGroup group, boolean truncates) {
        this.file = file;
        this.columns = columns;
        this.group = group;
        this.truncates = truncates;
        this.branches = Assembly.branches(columns);
        this.readers = new LeafReader[branches.size()];
        long[] bytes = IntStream.range(0, readers.length).mapToLong(this::bytes).toArray();
        this.order = IntStream.range(0, readers.length)
                .boxed()
                .sorted(Comparator.comparingLong(branch -> -bytes[branch]))
                .toList();
    }

    /// About how many bytes the columns take once read. Strings from a dictionary take more.
    double bytes() {
        return IntStream.range(0, readers.length).mapToDouble(this::bytes).sum();
    }

    /// See [LeafReader#read]. After an [Oversize], call [#close] to start again.
    List<ArrayData> read(RowRanges ranges, long mostBytes, Scope scope) {
        try (Scope scratch = Scope.open()) {
            LeafReader.Result[] results = new LeafReader.Result[readers.length];
            IntConsumer read = place -> {
                int branch = order.get(place);
                results[branch] = withReader(
                        branch,
                        reader -> reader.read(ranges, branches.get(branch).above(), mostBytes, scratch));
                if (ranges.to(ranges.count() - 1) == group.rows()) {
                    close(branch);
                }
            };
            if (bytes() < BYTES_WORTH_THREADS) {
                IntStream.range(0, readers.length).forEach(read);
            } else {
                Parallel.forEach(readers.length, read);
            }
            Assembly assembly = new Assembly(List.of(results), scratch);
            return columns.stream()
                    .map(column -> scope.hold(assembly.next(column)))
                    .toList();
        }
    }

    /// See [LeafReader#distinctValues].
    @Nullable
    ArrayData distinctValues(Node column) {
        int branch = branches.stream().map(Assembly.Branch::leaf).toList().indexOf(column);
        return branch < 0 ? null : this.<@Nullable ArrayData>withReader(branch, LeafReader::distinctValues);
    }

    @Override
    public void close() {
        IntStream.range(0, readers.length).forEach(this::close);
    }

    private void close(int branch) {
        try (LeafReader _ = readers[branch]) {
            readers[branch] = null;
        }
    }

    private <T extends @Nullable Object> T withReader(int branch, Function<LeafReader, T> work) {
        try {
            LeafReader reader = readers[branch];
            if (reader == null) {
                reader = new LeafReader(file, branches.get(branch).leaf(), group, truncates);
                readers[branch] = reader;
            }
            return work.apply(reader);
        } catch (IndexOutOfBoundsException e) {
            throw new InvalidDataException("a page is damaged: it has fewer bytes than its values need", e)
                    .at(leaf(branch).place());
        } catch (SagittaException e) {
            throw e.at(leaf(branch).place());
        }
    }

    private long bytes(int branch) {
        Leaf leaf = leaf(branch);
        Chunk chunk = group.chunks().get(leaf.index());
        try {
            double slots = (double) chunk.entries() * (leaf.width() == Leaf.VARYING ? Integer.BYTES : leaf.width());
            return (long) Math.max(slots, (double) chunk.expandedBytes());
        } catch (SagittaException e) {
            throw e.at(leaf.place());
        }
    }

    private Leaf leaf(int branch) {
        return requireNonNull(branches.get(branch).leaf().leaf());
    }
}
