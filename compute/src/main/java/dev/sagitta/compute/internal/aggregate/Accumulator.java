package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.internal.cast.Casts;
import dev.sagitta.compute.internal.hash.Distinct;
import dev.sagitta.compute.internal.hash.Tallies;
import dev.sagitta.compute.internal.run.Apart;
import dev.sagitta.compute.internal.run.Room;
import dev.sagitta.compute.internal.run.Words;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Nulls;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/// The running state of one aggregate, for groups that are numbered from 0. One thread may use it at a time.
///
/// Each group has a record of 64-bit words: its number of values, its number of nulls, and then a subclass's own. A
/// spare record takes what lies under nulls, so no loop over values has to look at validity.
public abstract class Accumulator implements AutoCloseable {
    /// Where a subclass's words start in a record.
    static final int OWN = 2;

    private static final int VALUES = 0;
    private static final int NULLS = 1;

    /// What rows are cast to before a subclass sees them.
    final DataType type;

    final Quorum quorum;
    Buffer state = Buffer.EMPTY;
    int groups;

    private final long[] blank;
    private final Room room = new Room();

    /// Work on `count` rows from `from` on, given where the record of each starts.
    @FunctionalInterface
    interface Block {
        void add(long from, int count, long[] records);
    }

    /// `own` are a subclass's words for a group without rows.
    Accumulator(DataType type, Quorum quorum, long... own) {
        this.type = type;
        this.quorum = quorum;
        this.blank = new long[OWN + own.length];
        System.arraycopy(own, 0, blank, OWN, own.length);
    }

    /// Adds each row to the group that its 32-bit id names, out of `groupCount`. The ids may be reused afterwards.
    public final void add(ArrayData rows, Buffer ids, int groupCount) {
        add(rows, ids, groupCount, null);
    }

    /// For several accumulators that share the ids, and so their [#sizes].
    public final void add(ArrayData rows, Buffer ids, int groupCount, long @Nullable [] sizes) {
        grow(groupCount);
        if (sizes == null) {
            Apart.run(() -> count(ids, rows.length(), blank.length, state));
        } else {
            for (int group = 0; group < sizes.length; group++) {
                increase(record(group) + VALUES, sizes[group]);
            }
        }
        try (Scope scratch = Scope.open()) {
            addToGroups(converted(rows, scratch), ids);
        }
    }

    /// How many rows each group has, or null if the groups are too many for that to save time.
    public static long @Nullable [] sizes(Buffer ids, int rows, int groupCount) {
        if (groupCount > rows / 2) {
            return null;
        }
        long[] sizes = new long[groupCount];
        for (int row = 0; row < rows; row++) {
            sizes[ids.getInt(row)]++;
        }
        return sizes;
    }

    /// Makes room for this many groups in all.
    public final void expect(int groupCount) {
        state = room.reserve(record(groupCount) * Long.BYTES);
    }

    /// Adds all rows to group 0.
    public final void add(ArrayData rows) {
        grow(1);
        try (Scope scratch = Scope.open()) {
            boolean once = ignoresRepeats() && Decoding.isEncoded(rows.type());
            ArrayData plain = converted(once ? entriesInUse(rows, scratch) : rows, scratch);
            long nulls = Nulls.count(once ? rows : plain);
            increase(record(0) + VALUES, rows.length() - nulls);
            increase(record(0) + NULLS, nulls);
            addToOne(plain, scratch);
        }
    }

    /// Adds the state of a like accumulator whose rows come after these, and leaves that as it is.
    ///
    /// @param chosen the 32-bit ids of the groups to add, or null for all in order
    /// @param mapping for each of those, the 32-bit id here; or null if the ids are the same
    public final void merge(Accumulator later, @Nullable Buffer chosen, @Nullable Buffer mapping, int groupCount) {
        grow(groupCount);
        for (long i = 0, count = chosen == null ? later.groups : chosen.size() / Integer.BYTES; i < count; i++) {
            long from = record(chosen == null ? i : chosen.getInt(i));
            long to = mapping == null ? from : record(mapping.getInt(i));
            increase(to + VALUES, later.state.getLong(from + VALUES));
            increase(to + NULLS, later.state.getLong(from + NULLS));
            mergeRecord(to, later, from);
        }
        mergeRows(later, chosen, mapping);
    }

    /// One row for each of `groupCount` groups, in memory that `scope` holds.
    public final ArrayData finish(int groupCount, Scope scope) {
        grow(groupCount);
        return results(scope);
    }

    @Override
    public void close() {
        room.close();
    }

    /// Must call [#forBlocks] once, if there are nulls.
    abstract void addToGroups(ArrayData rows, Buffer ids);

    abstract void addToOne(ArrayData rows, Scope scratch);

    /// Merges a subclass's words. Both positions are where a record starts.
    void mergeRecord(long to, Accumulator later, long from) {}

    /// Merges what a subclass keeps outside its records.
    void mergeRows(Accumulator later, @Nullable Buffer chosen, @Nullable Buffer mapping) {}

    abstract ArrayData results(Scope scope);

    /// Whether [#addToOne] does so little for each row that threads would only slow it down.
    boolean isQuick() {
        return false;
    }

    /// Whether a value matters only the first time that it comes.
    boolean ignoresRepeats() {
        return false;
    }

    /// Whether a group's state stays small however many rows it gets.
    public boolean isBounded() {
        return true;
    }

    /// Counts each group's nulls, which so far count as values, and hands the rows on in blocks.
    final void forBlocks(ArrayData rows, Buffer ids, Block block) {
        try (Scope scratch = Scope.open()) {
            Bitmap valid = validity(rows, scratch);
            int[] numbers = new int[Words.BLOCK];
            long[] records = new long[Words.BLOCK];
            for (long from = 0; from < rows.length(); from += Words.BLOCK) {
                int count = (int) Math.min(Words.BLOCK, rows.length() - from);
                long start = from;
                Apart.run(() -> {
                    MemorySegment.copy(
                            Buffer.ALL,
                            ValueLayout.JAVA_INT_UNALIGNED,
                            ids.at(start * Integer.BYTES, (long) count * Integer.BYTES),
                            numbers,
                            0,
                            count);
                    locate(numbers, blank.length, records);
                    setNullsAside(valid.from(start), count, records);
                    block.add(start, count, records);
                });
            }
        }
    }

    /// Also for the types that keep their nulls elsewhere than in a bitmap.
    static Bitmap validity(ArrayData rows, Scope scope) {
        return Nulls.count(rows) == rows.nullCount()
                ? rows.valid()
                : new Bitmap(Results.bits(rows.length(), row -> !Nulls.isNull(rows, row), scope), 0);
    }

    final long record(long group) {
        return (group + 1) * blank.length;
    }

    final long values(long group) {
        return state.getLong(record(group) + VALUES);
    }

    final long nulls(long group) {
        return state.getLong(record(group) + NULLS);
    }

    final boolean hasQuorum(long group) {
        return quorum.isMet(values(group), nulls(group));
    }

    final double real(long word) {
        return Double.longBitsToDouble(state.getLong(word));
    }

    final void setReal(long word, double value) {
        state.setLong(word, Double.doubleToRawLongBits(value));
    }

    final void increase(long word, long amount) {
        state.setLong(word, state.getLong(word) + amount);
    }

    /// The failure of one group's result.
    final SagittaException overflow(String what, DataType result, long group) {
        ValueException failure = new ValueException(what + " overflows " + result);
        return groups == 1 ? failure : failure.at("group " + group);
    }

    private static ArrayData entriesInUse(ArrayData encoded, Scope scope) {
        if (!encoded.hasDictionary()) {
            return Decoding.entries(encoded);
        }
        Distinct used = Tallies.of(Chunks.of(Decoding.indices(encoded, scope)), Distinct.Extra.NOTHING, scope);
        return used == null ? encoded : Selecting.take(encoded, used.rows(), scope);
    }

    private ArrayData converted(ArrayData rows, Scope scope) {
        ArrayData plain = Decoding.decode(rows, scope);
        return plain.type().equals(type)
                ? plain
                : Casts.apply(Chunks.of(plain), type, false, scope).combine(scope);
    }

    private void grow(int groupCount) {
        if (groupCount > groups) {
            state = room.reserve(record(groupCount) * Long.BYTES);
            long end = record(groupCount);
            for (int word = 0; word < blank.length; word++) {
                fill(state, (groups == 0 ? 0 : record(groups)) + word, end, blank.length, blank[word]);
            }
            groups = groupCount;
        }
    }

    private static void fill(Buffer state, long from, long to, long step, long value) {
        for (long at = from; at < to; at += step) {
            state.setLong(at, value);
        }
    }

    private static void count(Buffer ids, long rows, long width, Buffer state) {
        for (long row = 0; row < rows; row++) {
            long word = (ids.getInt(row) + 1L) * width + VALUES;
            state.setLong(word, state.getLong(word) + 1);
        }
    }

    private static void locate(int[] ids, long width, long[] records) {
        for (int i = 0; i < ids.length; i++) {
            records[i] = (ids[i] + 1L) * width;
        }
    }

    private void setNullsAside(Bitmap valid, int count, long[] records) {
        for (int first = 0; !valid.isAllSet() && first < count; first += Long.SIZE) {
            for (long nulls = ~valid.word(first) & Bitmap.lowBits(count - first); nulls != 0; nulls &= nulls - 1) {
                int row = first + Long.numberOfTrailingZeros(nulls);
                increase(records[row] + VALUES, -1);
                increase(records[row] + NULLS, 1);
                records[row] = 0;
            }
        }
    }
}
