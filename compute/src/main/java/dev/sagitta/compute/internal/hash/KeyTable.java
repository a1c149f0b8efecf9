package dev.sagitta.compute.internal.hash;

import dev.sagitta.compute.internal.run.Room;
import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.compute.internal.run.Words;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Content;
import dev.sagitta.core.internal.memory.Scope;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/// Gives dense ids to distinct keys, in order of first appearance. Null is a key, and every NaN is the same one.
///
/// A slot holds the upper half of a key's hash and its id; the keys lie apart, in order of id. A block of rows first
/// tries each row's two nearest slots without a branch, so that cache misses overlap, and then goes back to the rows
/// that are left. One thread may add at a time, and any number may [#find] when none does.
public final class KeyTable implements AutoCloseable, Content {
    /// The id of a key that is not there. Any negative id means the same.
    public static final int ABSENT = -2;

    private static final int UNSETTLED = -1;
    private static final int MOST_KEYS = Integer.MAX_VALUE - Words.BLOCK;
    private static final long TAG = -1L << Integer.SIZE;
    private static final int FIRST_SLOT_BITS = 10;
    private static final long ROWS_BEFORE_MEMO = 4096;

    private final KeyForm form;
    private final int words;
    // Entry 0 is a blank for rows to compare with that have no candidate, so a key's entry is its id + 1.
    private final Room keys = new Room();
    private final Room firstRows = new Room();
    private final Room longBytes = new Room();
    private Scope slotsScope = Scope.open();
    private Buffer slots = Buffer.EMPTY;
    private @Nullable KeyBlock ownBlock;
    private @Nullable Memo memo;
    private long rowsAdded;
    private boolean compact;
    private int slotBits;
    private int size;
    private int nullId = ABSENT;
    private long longBytesSize;

    public KeyTable(KeyForm form) {
        this.form = form;
        this.words = form.words();
    }

    /// The number of distinct keys so far.
    public int size() {
        return size;
    }

    /// The id of null, or [#ABSENT].
    public int nullId() {
        return nullId;
    }

    /// For each id, the row in which its key first appeared, as 64-bit integers. Valid until the next change.
    public Buffer firstRows() {
        return firstRows.buffer().slice(0, (long) size * Long.BYTES);
    }

    /// Writes each row's id as a 32-bit integer. The rows are plain, not of the null type, and start at `firstRow`.
    public void add(ArrayData rows, long firstRow, Buffer ids) {
        add(rows, firstRow, (block, from) -> ids.setInts(from, block.ids, 0, block.count));
    }

    /// Hands on each block with its ids, and the row at which it starts.
    void add(ArrayData rows, long firstRow, ObjLongConsumer<KeyBlock> each) {
        KeyBlock block = block();
        block.forEach(rows, from -> {
            add(block, firstRow + from);
            each.accept(block, from);
        });
    }

    /// Adds the keys of another table of the same form, and writes the id here of each of them.
    public void merge(KeyTable other, Buffer mapping) {
        KeyBlock block = block();
        for (int from = 0; from < other.size; from += block.count) {
            int next = size;
            int end = from < other.nullId ? other.nullId : from == other.nullId ? from + 1 : other.size;
            block.loadStored(
                    other.keys.buffer(), from + 1L, Math.min(Words.BLOCK, end - from), other.longBytes.buffer());
            if (from == other.nullId) {
                reserve(1);
                block.ids[0] = addNull(from);
            } else {
                add(block, from);
            }
            mapping.setInts(from, block.ids, 0, block.count);
            for (Buffer rows = firstRows.buffer(); next < size; next++) {
                rows.setLong(next, other.firstRows.buffer().getLong(rows.getLong(next)));
            }
        }
    }

    /// As [#add], but a key that is not there gets a negative id.
    public void find(ArrayData rows, Buffer ids) {
        finder(rows.length()).accept(rows, ids);
    }

    /// [#find] for one thread that calls it often, best with up to this many rows.
    public BiConsumer<ArrayData, Buffer> finder(long mostRows) {
        KeyBlock block = new KeyBlock(form, mostRows);
        return (rows, ids) -> block.forEach(rows, from -> {
            if (size == 0) {
                Arrays.fill(block.ids, ABSENT);
            } else {
                find(block);
            }
            ids.setInts(from, block.ids, 0, block.count);
        });
    }

    /// Makes an empty table just large enough for this many keys, so that it need not grow.
    public void expect(long keyCount) {
        if (keyCount >= 1 << FIRST_SLOT_BITS) {
            resize(Long.SIZE - Long.numberOfLeadingZeros(2 * Math.min(keyCount, MOST_KEYS) - 1));
            compact = true;
        }
    }

    /// Lets the table be read for as long as `scope` is open, even once it is closed itself.
    @Override
    public void heldBy(Scope scope) {
        List.of(slots, keys.buffer(), firstRows.buffer(), longBytes.buffer()).forEach(scope::hold);
    }

    @Override
    public void close() {
        slotsScope.close();
        keys.close();
        firstRows.close();
        longBytes.close();
    }

    static ValueException tooManyKeys() {
        return new ValueException("there are more distinct values than the " + MOST_KEYS + " that can be told apart");
    }

    private KeyBlock block() {
        if (ownBlock == null) {
            ownBlock = new KeyBlock(form, Words.BLOCK);
        }
        return ownBlock;
    }

    private void add(KeyBlock block, long firstRow) {
        reserve(block.count);
        rowsAdded += block.count;
        if (size <= Memo.MOST_KEYS
                && rowsAdded > ROWS_BEFORE_MEMO
                && block.longCount == 0
                && (nullId >= 0 || block.valid.isAllSet())) {
            addByMemo(block, firstRow);
            return;
        }
        tryHomeSlots(block);
        int[] ids = block.ids;
        for (int row = nextBelow(0, ids, 0, block.count); row < block.count; ) {
            ids[row] = block.valid.get(row) ? addKey(block, row, firstRow + row) : addNull(firstRow + row);
            row = nextBelow(0, ids, row + 1, block.count);
        }
    }

    private void addByMemo(KeyBlock block, long firstRow) {
        if (memo == null || (memo.narrow && !block.narrow)) {
            memo = new Memo(block.narrow);
        }
        int someValid = (int) block.valid.next(true, 0, block.count);
        if (someValid < block.count) {
            // Nulls stand in as a key of the block, so that they do not stop the loop.
            Words.replaceNulls(block.valid, block.count, block.first, block.first[someValid]);
            Words.replaceNulls(block.valid, block.count, block.second, block.second[someValid]);
        }
        for (int row = memo.recall(block, someValid); row < block.count; row = memo.recall(block, row + 1)) {
            block.hash(row);
            block.ids[row] = addKey(block, row, firstRow + row);
            memo.remember(block.first[row], block.second[row], block.ids[row]);
        }
        markNulls(block);
    }

    private void find(KeyBlock block) {
        tryHomeSlots(block);
        int[] ids = block.ids;
        int[] away = block.awayRows;
        int count = 0;
        for (int row = 0, shift = -slotBits; row < block.count; row++) {
            away[count] = row;
            count += (int) Signs.bit(ids[row] & Signs.nonZero(slots.getLong(block.hashes[row] >>> shift)));
        }
        for (int i = 0; i < count; i++) {
            if (ids[away[i]] == UNSETTLED) {
                ids[away[i]] = (int) slots.getLong(slotOf(block, away[i])) - 1;
            }
        }
    }

    private static int nextBelow(int bound, int[] ids, int from, int to) {
        int row = from;
        while (row < to && ids[row] >= bound) {
            row++;
        }
        return row;
    }

    /// Gives its id to each row whose key is in or next to its home slot, and [#UNSETTLED] to the others.
    private void tryHomeSlots(KeyBlock block) {
        block.hash();
        findCandidates(block, slots, Long.SIZE - slotBits);
        if (words == 1) {
            tryWords(block, keys.buffer());
        } else {
            tryPairs(block, keys.buffer(), form.spans() ? -1L : 0);
            checkLongRows(block, keys.buffer(), longBytes.buffer());
        }
        markNulls(block);
    }

    private void markNulls(KeyBlock block) {
        for (int first = 0; !block.valid.isAllSet() && first < block.count; first += Long.SIZE) {
            for (long nulls = ~block.valid.word(first) & Bitmap.lowBits(block.count - first);
                    nulls != 0;
                    nulls &= nulls - 1) {
                block.ids[first + Long.numberOfTrailingZeros(nulls)] = nullId;
            }
        }
    }

    /// The entry in each row's home slot or the next that has its tag, or else the blank one.
    private static void findCandidates(KeyBlock block, Buffer slots, int shift) {
        long[] hashes = block.hashes;
        int[] entries = block.ids;

        for (int i = 0, count = block.count; i < count; i++) {
            long hash = hashes[i];
            long home = slots.at((hash >>> shift) * Long.BYTES, 2 * Long.BYTES);
            entries[i] = Math.max(
                    candidate(Buffer.ALL.get(ValueLayout.JAVA_LONG_UNALIGNED, home), hash),
                    candidate(Buffer.ALL.get(ValueLayout.JAVA_LONG_UNALIGNED, home + Long.BYTES), hash));
        }
    }

    private static void tryWords(KeyBlock block, Buffer keys) {
        long[] first = block.first;
        int[] ids = block.ids;
        for (int i = 0, count = block.count; i < count; i++) {
            long entry = ids[i];
            ids[i] = verdict(entry, keys.getLong(entry) ^ first[i]);
        }
    }

    private static void tryPairs(KeyBlock block, Buffer keys, long spans) {
        long[] first = block.first;
        long[] second = block.second;
        int[] ids = block.ids;
        for (int i = 0, count = block.count; i < count; i++) {
            long entry = ids[i];
            long isLong = second[i] >> (Long.SIZE - 1) & spans;
            long differs = ((keys.getLong(2 * entry) ^ first[i]) & ~isLong) | (keys.getLong(2 * entry + 1) ^ second[i]);
            ids[i] = verdict(entry, differs);
        }
    }

    private static void checkLongRows(KeyBlock block, Buffer keys, Buffer stored) {
        for (int k = 0; k < block.longCount; k++) {
            int row = block.longRows[k];
            int id = block.ids[row];
            if (id >= 0 && !block.hasBytes(row, stored, keys.getLong(2 * (id + 1L)))) {
                block.ids[row] = UNSETTLED;
            }
        }
    }

    /// The slot's entry if its tag is that of the hash, or else the blank one.
    private static int candidate(long slot, long hash) {
        return (int) (slot & (((slot ^ hash) >>> Integer.SIZE) - 1) >>> Integer.SIZE);
    }

    private static int verdict(long entry, long differs) {
        return (int) ((entry - 1) | Signs.nonZero(differs) >> (Long.SIZE - 1));
    }

    /// The slot that holds a row's key, or else the empty one where it belongs.
    private long slotOf(KeyBlock block, int row) {
        long hash = block.hashes[row];
        for (long index = hash >>> -slotBits; ; index = (index + 1) & ~(-1L << slotBits)) {
            long slot = slots.getLong(index);
            if (slot == 0 || (((slot ^ hash) & TAG) == 0 && isKey((int) slot, block, row))) {
                return index;
            }
        }
    }

    private boolean isKey(int entry, KeyBlock block, int row) {
        Buffer stored = keys.buffer();
        long first = stored.getLong((long) entry * words);
        if (words == 1) {
            return first == block.first[row];
        }
        return stored.getLong(2L * entry + 1) == block.second[row]
                && (isLong(block, row) ? block.hasBytes(row, longBytes.buffer(), first) : first == block.first[row]);
    }

    private boolean isLong(KeyBlock block, int row) {
        return form.spans() && block.second[row] < 0;
    }

    private int addKey(KeyBlock block, int row, long place) {
        long index = slotOf(block, row);
        long slot = slots.getLong(index);
        if (slot != 0) {
            return (int) slot - 1;
        }
        long entry = size + 1L;
        slots.setLong(index, (block.hashes[row] & TAG) | entry);
        keys.buffer().setLong(entry * words, isLong(block, row) ? keepBytes(block, row) : block.first[row]);
        if (words == 2) {
            keys.buffer().setLong(2 * entry + 1, block.second[row]);
        }
        firstRows.buffer().setLong(size, place);
        return size++;
    }

    private int addNull(long place) {
        if (nullId == ABSENT) {
            keys.buffer()
                    .slice((size + 1L) * words * Long.BYTES, (long) words * Long.BYTES)
                    .zeroed();
            firstRows.buffer().setLong(size, place);
            nullId = size++;
        }
        return nullId;
    }

    private long keepBytes(KeyBlock block, int row) {
        long start = longBytesSize;
        longBytesSize += KeyBlock.longSize(block.second[row]);
        block.bytes.copyTo(block.first[row], longBytes.reserve(longBytesSize), start, longBytesSize - start);
        return start;
    }

    /// Makes room for `more` new keys.
    private void reserve(int more) {
        if (size > MOST_KEYS - more) {
            throw tooManyKeys();
        }
        keys.reserve((size + more + 1L) * words * Long.BYTES);
        firstRows.reserve(((long) size + more) * Long.BYTES);
        // A small table is kept nearly empty, so that few keys are away from home. A large one has to fit in cache.
        int sparseness = compact ? 1 : slotBits <= 14 ? 3 : slotBits <= 18 ? 2 : 1;
        if (slotBits == 0 || size > 1L << slotBits >> sparseness) {
            resize(slotBits == 0 ? FIRST_SLOT_BITS : slotBits + (slotBits < 16 ? 2 : 1));
        }
    }

    /// Tags say where keys belong, and are nearly in order, so this reads no key and writes from front to back.
    private void resize(int bits) {
        Scope larger = Scope.open();
        // One more slot stays empty, so that the last has a neighbour.
        Buffer fresh = larger.allocate((1L << bits) + 1, Long.BYTES).zeroed();
        Buffer old = slots;
        long used = 0;
        for (long from = 0; from < old.size() / Long.BYTES; from++) {
            long slot = old.getLong(from);
            old.setLong(used, slot);
            used += Signs.bit(Signs.nonZero(slot));
        }
        for (long from = 0; from < used; from++) {
            long slot = old.getLong(from);
            long index = slot >>> -bits;
            while (fresh.getLong(index) != 0) {
                index = (index + 1) & ~(-1L << bits);
            }
            fresh.setLong(index, slot);
        }
        slotsScope.close();
        slotsScope = larger;
        slots = fresh;
        slotBits = bits;
    }
}
