package dev.sagitta.query.internal.run;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Ranges;
import dev.sagitta.core.internal.loop.Task;
import dev.sagitta.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/// Rows that were dealt by the hash of their keys, in memory or spilled. Each partition keeps its rows in order.
///
/// One thread adds and spills. After that, any may read.
public final class Partitions implements Piece {
    /// What a batch costs on the heap.
    private static final int BYTES_PER_BATCH = 1024;

    private final DataType type;
    private final SpillFile file;
    private final List<Dealt> held = new ArrayList<>();
    private final List<List<Integer>> spilled = Stream.<List<Integer>>generate(ArrayList::new)
            .limit(Dealt.PARTITIONS)
            .toList();
    private final long[] lengths = new long[Dealt.PARTITIONS];
    private final Load load = new Load();
    private long length;
    private long bytes;

    public Partitions(DataType type, Budget budget) {
        this.type = type;
        this.file = budget.spillFile(type);
    }

    /// Takes the batch over.
    public void add(Dealt dealt) {
        held.add(dealt);
        Arrays.setAll(lengths, partition -> lengths[partition] + dealt.size(partition));
        long more = dealt.batch().bytes();
        length += dealt.batch().length();
        bytes += more;
        load.add(more + BYTES_PER_BATCH);
    }

    public long length() {
        return length;
    }

    public long length(int partition) {
        return lengths[partition];
    }

    public double bytesPerRow() {
        return (double) bytes / (double) Math.max(1, length);
    }

    /// Whether dealing a partition again would shrink it, which it would not if one key has most of the rows.
    public boolean isDivisible(int partition, int level) {
        return level + 1 < Dealt.LEVELS && lengths[partition] < length / 2;
    }

    /// Whether the rows in memory take more than this.
    public boolean holdsMoreThan(long limit) {
        return load.exceeds(limit);
    }

    public boolean hasSpilled() {
        return !file.isEmpty();
    }

    /// Moves the rows in memory to the file.
    public void spill() {
        for (int partition = 0; partition < Dealt.PARTITIONS; partition++) {
            List<Integer> numbers = spilled.get(partition);
            Flows.consume(inMemory(partition), rows -> numbers.add(file.write(rows)));
        }
        release();
    }

    /// Forgets all rows. None may have been spilled.
    public void clear() {
        release();
        Arrays.fill(lengths, 0);
        length = 0;
        bytes = 0;
    }

    public Task<Batch> read(int partition) {
        Iterator<Integer> numbers = spilled.get(partition).iterator();
        Task<Batch> rest = inMemory(partition);
        return () -> numbers.hasNext() ? file.read(numbers.next()) : rest.next();
    }

    @Override
    public void close() {
        release();
        file.close();
    }

    private void release() {
        held.forEach(Dealt::close);
        held.clear();
        load.clear();
    }

    /// Joins a partition's slices into batches.
    private Task<Batch> inMemory(int partition) {
        Iterator<Dealt> left = held.iterator();
        long most = Batch.rowsFor(bytesPerRow());
        return () -> {
            List<ArrayData> sources = new ArrayList<>();
            try (Ranges ranges = new Ranges()) {
                while (left.hasNext() && ranges.rows() < most) {
                    Dealt dealt = left.next();
                    if (dealt.size(partition) > 0) {
                        ranges.add(sources.size(), dealt.bounds()[partition], dealt.size(partition));
                        sources.add(dealt.batch().rows());
                    }
                }
                return sources.isEmpty() ? null : Batch.of(scratch -> Gather.copy(type, sources, ranges, scratch));
            }
        };
    }
}
