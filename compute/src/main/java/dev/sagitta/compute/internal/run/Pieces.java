package dev.sagitta.compute.internal.run;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.ToLongFunction;

/// Cuts chunks into pieces that fit in cache, and shares them among threads.
///
/// The cut depends on the lengths alone, so results do not depend on the number of threads.
public final class Pieces {
    /// The most rows in a piece: whole words of bits, so that threads never write to the same one.
    public static final int ROWS = 1 << 15;

    // Booleans take little room and less time.
    private static final int BOOLEAN_ROWS = 32 * ROWS;
    private static final long BYTES = 1 << 20;

    // Less than this is done before another thread would wake.
    private static final long PIECES_PER_TASK = 2;

    private final List<Piece> pieces = new ArrayList<>();
    private final List<Integer> taskEnds = new ArrayList<>();

    /// The rows of one chunk from `from` up to `to`; `index` counts all pieces.
    public record Piece(int index, int chunk, long from, long to) {
        public long length() {
            return to - from;
        }
    }

    private Pieces(int chunks, IntToLongFunction lengthOf, int rows) {
        long taskRows = 0;
        for (int chunk = 0; chunk < chunks; chunk++) {
            long length = lengthOf.applyAsLong(chunk);
            for (int i = 0, count = Parallel.pieceCount(length, rows); i < count; i++) {
                long from = (long) i * rows;
                pieces.add(new Piece(pieces.size(), chunk, from, Math.min(length, from + rows)));
                taskRows += pieces.getLast().length();
                if (taskRows >= PIECES_PER_TASK * rows) {
                    taskEnds.add(pieces.size());
                    taskRows = 0;
                }
            }
        }
        if (taskRows > 0) {
            taskEnds.add(pieces.size());
        }
    }

    public static Pieces of(long length) {
        return new Pieces(1, _ -> length, ROWS);
    }

    public static Pieces of(List<ArrayData> chunks, int rows) {
        return new Pieces(chunks.size(), chunk -> chunks.get(chunk).length(), rows);
    }

    /// The rows in a piece of a column of this type.
    public static int rowsOf(DataType type) {
        return type instanceof BooleanType ? BOOLEAN_ROWS : ROWS;
    }

    /// As for its type, but fewer if its values are long: they then still fit in cache, and keep all threads busy.
    public static int rowsOf(Chunks column) {
        long bytes = 0;
        for (ArrayData chunk : column.arrays()) {
            if (chunk.length() > 0 && chunk.layout().kind() == Layout.Kind.BINARY) {
                bytes += chunk.start(chunk.length()) - chunk.start(0);
            }
        }
        long mean = bytes / Math.max(1, column.length());
        return mean <= BYTES / ROWS
                ? rowsOf(column.type())
                : (int) Math.max(Long.SIZE, Long.highestOneBit(BYTES / mean));
    }

    /// The results of jobs that may use threads of their own, in order. They run side by side if `rows` is enough.
    public static <T> List<T> mapJobs(int count, long rows, IntFunction<T> job) {
        if (rows > PIECES_PER_TASK * ROWS) {
            return Parallel.map(count, job);
        }
        List<T> results = new ArrayList<>(count);
        for (int index = 0; index < count; index++) {
            results.add(job.apply(index));
        }
        return results;
    }

    public int count() {
        return pieces.size();
    }

    public void forEach(Consumer<Piece> work) {
        Parallel.forEach(taskEnds.size(), task -> {
            for (int index = task == 0 ? 0 : taskEnds.get(task - 1); index < taskEnds.get(task); index++) {
                Piece piece = pieces.get(index);
                Apart.run(() -> work.accept(piece));
            }
        });
    }

    /// The result of each piece, in order.
    @SuppressWarnings("unchecked")
    public <T> List<T> map(Function<Piece, T> work) {
        Object[] results = new Object[pieces.size()];
        forEach(piece -> results[piece.index()] = work.apply(piece));
        return (List<T>) Arrays.asList(results);
    }

    /// Where each piece's output starts, given how much each has; the last is the total.
    public long[] starts(ToLongFunction<Piece> sizeOf) {
        long[] starts = new long[pieces.size() + 1];
        forEach(piece -> starts[piece.index() + 1] = sizeOf.applyAsLong(piece));
        for (int i = 1; i < starts.length; i++) {
            starts[i] += starts[i - 1];
        }
        return starts;
    }
}
