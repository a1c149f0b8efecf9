package dev.sagitta.query.internal.join;

import dev.sagitta.compute.internal.compare.Comparison;
import dev.sagitta.compute.internal.compare.Limits;
import dev.sagitta.compute.internal.run.Apart;
import dev.sagitta.compute.internal.run.Bits;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.loop.Task;
import dev.sagitta.core.internal.loop.Tasks;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.query.internal.run.Flows;
import dev.sagitta.query.internal.run.HeldRows;
import dev.sagitta.query.internal.run.Piece;
import dev.sagitta.query.internal.run.RowStore;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;

/// The right side of a join in memory, by key. Any number of threads may probe it.
final class JoinTable implements Piece {
    /// What the index and the lists of rows take for each row, besides two copies of it.
    private static final int BYTES_PER_ROW = 64;
    /// How many batches' worth of right rows may be joined to one left batch at once.
    private static final long MOST_GROWTH = 4;

    final JoinSpec spec;
    final RowStore rows;
    final double bytesPerRow;
    final KeyIndex index;

    /// The rows of each id: where they start in [#members], and the rows. Both are empty if each id is its one row.
    final Buffer starts;

    final Buffer members;

    private final Scope scope;
    // A byte for each row, which racing threads set to the same value.
    private final Buffer matched;

    private JoinTable(JoinSpec spec, HeldRows right, boolean maySplit, Scope scope) {
        this.spec = spec;
        this.scope = scope;
        try (Scope scratch = Scope.open()) {
            Chunks batches = right.rows();
            List<ArrayData> parts = Parallel.map(batches.count(), i -> spec.keys(false, batches.get(i), scratch));
            Chunks keys = new Chunks(
                    spec.keys(false, ArrayData.empty(batches.type()), scratch).type(), parts);
            Buffer ids = scratch.allocate(keys.length(), Integer.BYTES);
            index = KeyIndex.of(keys, ids, maySplit, scope);
            boolean unique = index.size() == keys.length() || (spec.kind().onlyFilters() && spec.test() == null);
            starts = scope.allocate(unique ? 0 : keys.length() + 2, Integer.BYTES)
                    .zeroed();
            members = scope.allocate(unique ? 0 : keys.length(), Integer.BYTES);
            if (!unique) {
                list(keys, ids);
            }
            rows = RowStore.of(batches, scope);
            bytesPerRow = Parallel.map(batches.count(), i -> Batch.bytesPerRepeatedRow(batches.get(i))).stream()
                    .reduce(0.0, Math::max);
        }
        matched = scope.allocate(spec.kind().keepsRight() ? rows.length() : 0).zeroed();
    }

    /// It closes `right`. `maySplit` says whether it can be probed in [Waves].
    static JoinTable of(JoinSpec spec, HeldRows right, boolean maySplit) {
        if (right.length() >= Integer.MAX_VALUE) {
            throw new ValueException("more than " + Integer.MAX_VALUE
                    + " rows of a join's right side would be in memory at once; lower the query's memory");
        }
        Scope scope = Scope.open();
        try (right) {
            return new JoinTable(spec, right, maySplit, scope);
        } catch (RuntimeException | Error e) {
            scope.close();
            throw e;
        }
    }

    static long weight(double bytes, long rows) {
        return (long) (2 * bytes) + BYTES_PER_ROW * rows;
    }

    /// The result for one batch of the left side, which it closes.
    Task<Batch> probe(Batch left) {
        return Flows.closing(
                Flows.deferred(() -> {
                    ArrayData keys = spec.keys(true, left.rows(), left.scope());
                    return probe(left, keys.valid(), ids -> index.find(keys, ids));
                }),
                left);
    }

    /// The result for a left batch, which must stay open. `find` writes the id of each of its keys.
    Task<Batch> probe(Batch left, Bitmap validKeys, Consumer<Buffer> find) {
        long length = left.length();
        Buffer numbers = left.scope().allocate(length, Integer.BYTES);
        Apart.run(() -> find.accept(numbers));
        ArrayData all = ArrayData.of(Types.int32(), length, null, numbers);
        Bitmap found =
                Limits.where(all, Comparison.GREATER_EQUAL, 0, left.scope()).and(validKeys, length, left.scope());
        ArrayData ids = found.count(0, length) == length
                ? all
                : ArrayData.of(Types.int32(), length, found.rebased(length, left.scope()), numbers);
        // A few wide right rows can make a huge batch, which only a Pairing cuts.
        boolean fits = spec.kind().onlyFilters() || length <= MOST_GROWTH * Batch.rowsFor(bytesPerRow);
        return starts.size() == 0 && spec.test() == null && fits
                ? Task.of(() -> atMostOne(left.rows(), ids))
                : new Pairing(this, left.rows(), ids);
    }

    /// The right rows that met no left row, once all probes have ended.
    Tasks<Batch> unmatched() {
        long step = Batch.rowsFor(bytesPerRow);
        return Tasks.numbered(
                Parallel.pieceCount(matched.size(), step),
                piece -> Task.of(() -> Batch.of(scratch -> {
                    long from = piece * step;
                    long count = Math.min(step, matched.size() - from);
                    Buffer alone = scratch.allocate(count, Integer.BYTES);
                    long found = 0;
                    for (long row = from; row < from + count; row++) {
                        alone.setInt(found, (int) row);
                        found += 1 - matched.getByte(row);
                    }
                    long length = found;
                    return columns(
                            spec.output(),
                            column -> Gather.nulls(
                                    spec.leftType().children().get(column).type(), length, scratch),
                            ArrayData.of(Types.int32(), length, null, alone),
                            scratch);
                })));
    }

    /// Pairs of rows. `left` gives a left column for them, and `right` has their right rows, or null for none.
    ArrayData columns(JoinSpec.Columns wanted, IntFunction<ArrayData> left, ArrayData right, Scope holder) {
        return Structs.of(
                wanted.type(),
                right.length(),
                wanted.positions().stream()
                        .map(position -> position < spec.leftColumns()
                                ? left.apply(position)
                                : rows.take(position - spec.leftColumns(), right, holder))
                        .toList());
    }

    void markMatched(ArrayData right) {
        Buffer numbers = right.rows(0);
        for (long first = 0; spec.kind().keepsRight() && first < right.length(); first += Long.SIZE) {
            for (long bits = right.valid().word(first, right.length()); bits != 0; bits &= bits - 1) {
                matched.setByte(numbers.getInt(first + Long.numberOfTrailingZeros(bits)), (byte) 1);
            }
        }
    }

    @Override
    public void close() {
        scope.close();
    }

    /// Where each id is a row, left columns are only filtered, and shared as they are if every row stays.
    private Batch atMostOne(ArrayData left, ArrayData ids) {
        markMatched(ids);
        return Batch.of(scratch -> {
            if (spec.kind().keepsLeft() ? !spec.kind().onlyFilters() : ids.nullCount() == 0) {
                return columns(spec.output(), left::field, ids, scratch);
            }
            Bits bits = new Bits(left.length(), scratch);
            ArrayData kept =
                    bits.booleans(spec.kind().keepsLeft() ? bits.not(ids.valid()) : ids.valid(), Bitmap.ALL_SET);
            UnaryOperator<ArrayData> filter = Selecting.filter(kept, scratch);
            return columns(spec.output(), column -> filter.apply(left.field(column)), filter.apply(ids), scratch);
        });
    }

    /// A counting sort by id. Each start is kept one place too far until its rows are written.
    private void list(Chunks keys, Buffer ids) {
        forEachKey(keys, row -> starts.setInt(ids.getInt(row) + 2L, starts.getInt(ids.getInt(row) + 2L) + 1));
        for (long id = 2; id < keys.length() + 2; id++) {
            starts.setInt(id, starts.getInt(id) + starts.getInt(id - 1));
        }
        forEachKey(keys, row -> {
            int place = starts.getInt(ids.getInt(row) + 1L);
            starts.setInt(ids.getInt(row) + 1L, place + 1);
            members.setInt(place, (int) row);
        });
    }

    private static void forEachKey(Chunks keys, LongConsumer validRow) {
        for (int chunk = 0; chunk < keys.count(); chunk++) {
            Bitmap valid = keys.get(chunk).valid();
            for (long row = 0,
                            start = keys.start(chunk),
                            length = keys.get(chunk).length();
                    row < length;
                    row++) {
                if (valid.get(row)) {
                    validRow.accept(start + row);
                }
            }
        }
    }
}
