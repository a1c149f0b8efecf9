package dev.sagitta.core.internal.data;

import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.GrowingBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The rows that a [Gather] copies: ranges of rows, each in one of several sources, or of nulls.
public final class Ranges implements AutoCloseable {
    /// The source of a range of nulls.
    public static final int NULLS = -1;

    private static final long THREADED_BYTES = 2 << 20;

    // Off the heap and counted, because a take can bring one range for each row.
    private final GrowingBuffer triples = new GrowingBuffer();
    private long count;
    private long rows;
    private boolean hasNulls;

    /// Adds rows, joining them to the last range if they follow on from it.
    public void add(int source, long from, long length) {
        if (length == 0) {
            return;
        }
        rows += length;
        if (rows < 0) {
            throw new ValueException("the result would have more than " + Long.MAX_VALUE + " rows");
        }
        long last = count - 1;
        if (count > 0 && source(last) == source && (source == NULLS || from(last) + length(last) == from)) {
            triples.set(3 * last + 2, Long.BYTES, length(last) + length);
            return;
        }
        triples.append(source, Long.BYTES);
        triples.append(from, Long.BYTES);
        triples.append(length, Long.BYTES);
        hasNulls |= source == NULLS;
        count++;
    }

    public void addNulls(long length) {
        add(NULLS, 0, length);
    }

    public long count() {
        return count;
    }

    public long rows() {
        return rows;
    }

    public boolean hasNulls() {
        return hasNulls;
    }

    public int source(long range) {
        return (int) triples.get(3 * range, Long.BYTES);
    }

    public long from(long range) {
        return triples.get(3 * range + 1, Long.BYTES);
    }

    public long length(long range) {
        return triples.get(3 * range + 2, Long.BYTES);
    }

    /// Visits each range with its source, which is null for nulls, and the result's row at which it lands.
    void forEach(List<ArrayData> sources, Visitor visitor) {
        for (long range = 0, at = 0; range < count; at += length(range++)) {
            int source = source(range);
            visitor.visit(source, source == NULLS ? null : sources.get(source), from(range), length(range), at);
        }
    }

    /// As [#forEach], but ranges that are long are shared among threads. A row takes `width` bytes.
    void copyEach(List<ArrayData> sources, int width, Visitor visitor) {
        if (count < 2 || rows * width < THREADED_BYTES || rows * width / count < THREADED_BYTES / 128) {
            forEach(sources, visitor);
            return;
        }
        List<Runnable> copies = new ArrayList<>();
        forEach(
                sources,
                (source, data, from, length, at) -> copies.add(() -> visitor.visit(source, data, from, length, at)));
        Parallel.forEach(copies.size(), index -> copies.get(index).run());
    }

    @FunctionalInterface
    interface Visitor {
        void visit(int source, @Nullable ArrayData data, long from, long length, long at);
    }

    @Override
    public void close() {
        triples.close();
    }
}
