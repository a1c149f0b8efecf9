package dev.sagitta.query.internal.files;

import dev.sagitta.compute.internal.cast.Casts;
import dev.sagitta.compute.internal.hash.KeyForm;
import dev.sagitta.compute.internal.hash.KeyTable;
import dev.sagitta.compute.internal.hash.RowKeys;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.CancelledException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Ranges;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.loop.Task;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.query.FolderOptions;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.query.internal.run.Budget;
import dev.sagitta.query.internal.run.Flows;
import dev.sagitta.query.internal.run.Load;
import dev.sagitta.query.internal.run.SpillFile;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StructType;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Sends rows to the writers of their partitions, in their order, with few files open.
///
/// Partitions are numbered as they appear. The first ones, as many as may be open, are written as the rows come. The
/// rows of each further set of that many wait, in memory or spilled, for a pass of their own.
final class Partitioner implements AutoCloseable {
    // Rows are collected so that each partition gets large batches, and no longer, so that they stay in cache.
    private static final long ROUND_BYTES_PER_PARTITION = 1 << 20;
    private static final long MOST_ROUND_BYTES = 32 << 20;

    private final Destination destination;
    private final Schema schema;
    private final FolderOptions options;
    private final Budget budget;
    private final int[] keys;
    private final int[] stored;
    private final StructType storedType;
    private final SpillFile spilled;
    private final List<PartitionWriter> writers = new ArrayList<>();
    private final List<List<Supplier<Batch>>> waiting = new ArrayList<>();
    private final Queue<Batch> held = new ConcurrentLinkedQueue<>();
    private final Load heldLoad = new Load();
    private final Load writersLoad = new Load();
    private final Load roundLoad = new Load();
    private final List<Numbered> round = new ArrayList<>();
    private @Nullable KeyTable numbers;

    /// Rows, and the 32-bit number of each one's partition.
    private record Numbered(Batch batch, Buffer partitions) {}

    /// Rows in order of slot: first one for each open partition, then one for each set that waits.
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
    private record Sorted(ArrayData rows, int[] bounds) {}

    Partitioner(Destination destination, Schema schema, FolderOptions options, Budget budget) {
        this.destination = destination;
        this.schema = schema;
        this.options = options;
        this.budget = budget;
        this.keys = options.partitions().stream().mapToInt(schema::indexOf).toArray();
        this.stored = IntStream.range(0, schema.size())
                .filter(column ->
                        !options.partitions().contains(schema.field(column).name()))
                .toArray();
        this.storedType = schema.select(stored).toStruct();
        this.spilled = budget.spillFile(schema.toStruct());
    }

    static void checkCancelled() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancelledException("the write was cancelled");
        }
    }

    static List<@Nullable String> row(List<List<@Nullable String>> columns, int row) {
        return columns.stream().<@Nullable String>map(column -> column.get(row)).toList();
    }

    /// Writes all the rows, and finishes their files.
    void write(Task<Batch> batches) {
        Flows.forEach(batches, this::add);
        flush(true);
        for (List<Supplier<Batch>> set : waiting) {
            Iterator<Supplier<Batch>> left = set.iterator();
            try (Partitioner pass = new Partitioner(destination, schema, options, budget)) {
                pass.write(() -> left.hasNext() ? left.next().get() : null);
            }
        }
    }

    @Override
    public void close() {
        try (spilled;
                KeyTable _ = numbers) {
            round.forEach(each -> each.batch.close());
            held.forEach(Batch::close);
        }
    }

    private void add(Batch batch) {
        try (batch) {
            checkCancelled();
            Buffer partitions = number(batch.rows(), batch.scope());
            Batch kept = Batch.holding(batch.rows());
            round.add(new Numbered(kept, kept.scope().hold(partitions)));
            roundLoad.add(batch.bytes() + batch.length() * Integer.BYTES + 1024);
        }
        long enough = Math.min(writers.size() * ROUND_BYTES_PER_PARTITION, MOST_ROUND_BYTES);
        if (roundLoad.exceeds(Math.min(enough, budget.bytes() / 2))) {
            flush(false);
        }
    }

    private Buffer number(ArrayData rows, Scope scope) {
        Buffer partitions = scope.allocate(rows.length(), Integer.BYTES);
        try (Scope scratch = Scope.open()) {
            List<ArrayData> columns = IntStream.of(keys)
                    .mapToObj(key -> exact(rows.field(key), scratch))
                    .toList();
            ArrayData key = columns.isEmpty()
                    ? Gather.nulls(Types.int8(), rows.length(), scratch)
                    : RowKeys.of(columns, scratch);
            numbers = numbers == null ? new KeyTable(KeyForm.of(key.type(), true)) : numbers;
            numbers.add(key, 0, partitions);
            int count = Math.min(numbers.size(), options.openFiles()) - writers.size();
            if (count > 0) {
                ArrayData firsts = ArrayData.of(
                        Types.int64(), count, null, numbers.firstRows().from((long) writers.size() * Long.BYTES));
                List<List<@Nullable String>> values = columns.stream()
                        .map(column -> PartitionValues.format(Selecting.take(column, firsts, scratch)))
                        .toList();
                IntStream.range(0, count).forEach(index -> writers.add(destination.writer(row(values, index))));
            }
        }
        return partitions;
    }

    /// As keys, the two zeros of a float would be one.
    private static ArrayData exact(ArrayData column, Scope scope) {
        return Decoding.valueType(column.type()) instanceof FloatType
                ? Casts.apply(Chunks.of(column), Types.string(), true, scope).combine(scope)
                : column;
    }

    private void flush(boolean last) {
        int open = writers.size();
        while (numbers != null && waiting.size() < (numbers.size() - 1) / options.openFiles()) {
            waiting.add(new ArrayList<>());
        }
        boolean spills = heldLoad.exceeds(budget.bytes());
        try (Scope scope = Scope.open()) {
            List<Sorted> sorted = Parallel.map(round.size(), index -> sort(round.get(index), scope));
            round.clear();
            Parallel.forEach(open + waiting.size(), slot -> {
                try (Batch rows = gather(sorted, slot, slot < open)) {
                    if (rows != null && slot < open) {
                        writers.get(slot).write(rows.rows());
                    } else if (rows != null) {
                        waiting.get(slot - open).add(keep(rows, spills));
                    }
                }
                if (last && slot < open) {
                    writers.get(slot).finish();
                }
            });
        }
        limitWriters();
        roundLoad.clear();
    }

    /// Has the writers that hold back the most rows write them, until the others have half of the memory at most.
    private void limitWriters() {
        // Their rows may keep much more alive, and then all must go.
        boolean all = writersLoad.exceeds(budget.bytes());
        List<PartitionWriter> holding = writers.stream()
                .filter(writer -> writer.heldBytes() > 0)
                .sorted(Comparator.comparingLong(PartitionWriter::heldBytes).reversed())
                .toList();
        long left = holding.stream().mapToLong(PartitionWriter::heldBytes).sum();
        int count = 0;
        while (left > (all ? 0 : budget.bytes() / 2)) {
            left -= holding.get(count++).heldBytes();
        }
        Parallel.forEach(count, index -> holding.get(index).flush());
        if (left == 0) {
            writersLoad.clear();
        }
    }

    /// It closes the batch.
    private Sorted sort(Numbered numbered, Scope scope) {
        try (Batch batch = numbered.batch) {
            int open = writers.size();
            int[] slots = new int[(int) batch.length()];
            int[] bounds = new int[open + waiting.size() + 1];
            boolean inOrder = true;
            for (int row = 0; row < slots.length; row++) {
                int partition = numbered.partitions.getInt(row);
                slots[row] = partition < open ? partition : open - 1 + partition / open;
                bounds[slots[row] + 1]++;
                inOrder &= slots[row] >= slots[Math.max(0, row - 1)];
            }
            Arrays.parallelPrefix(bounds, Integer::sum);
            // Rows that wait need their keys again.
            ArrayData rows = waiting.isEmpty() ? Structs.select(storedType, batch.rows(), stored) : batch.rows();
            return new Sorted(
                    inOrder
                            ? scope.hold(rows)
                            : Selecting.take(rows, origins(slots, bounds.clone(), batch.scope()), scope),
                    bounds);
        }
    }

    private static ArrayData origins(int[] slots, int[] next, Scope scope) {
        Buffer origins = scope.allocate(slots.length, Integer.BYTES);
        for (int row = 0; row < slots.length; row++) {
            origins.setInt(next[slots[row]]++, row);
        }
        return ArrayData.of(Types.int32(), slots.length, null, origins);
    }

    /// The rows of one slot, or null if it has none.
    private @Nullable Batch gather(List<Sorted> sorted, int slot, boolean dropsKeys) {
        List<ArrayData> sources = new ArrayList<>();
        try (Ranges ranges = new Ranges()) {
            for (Sorted each : sorted) {
                int size = each.bounds[slot + 1] - each.bounds[slot];
                if (size > 0) {
                    ranges.add(sources.size(), each.bounds[slot], size);
                    sources.add(
                            dropsKeys && !waiting.isEmpty()
                                    ? Structs.select(storedType, each.rows, stored)
                                    : each.rows);
                }
            }
            if (sources.size() == 1) {
                return Batch.holding(sources.getFirst().slice(ranges.from(0), ranges.rows()));
            }
            return sources.isEmpty()
                    ? null
                    : Batch.of(scratch -> Gather.copy(sources.getFirst().type(), sources, ranges, scratch));
        }
    }

    private synchronized Supplier<Batch> keep(Batch rows, boolean spills) {
        if (spills) {
            int number = spilled.write(rows.rows());
            return () -> spilled.read(number);
        }
        Batch kept = Batch.holding(rows.rows());
        held.add(kept);
        heldLoad.add(kept.bytes());
        return () -> kept;
    }
}
