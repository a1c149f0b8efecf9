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
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Gives dense ids to distinct keys, in order of first appearance. Null is a key, and every NaN is the same one.
///
/// A slot holds the upper half of a key's hash and its id; the keys lie apart, in order of id. A block of rows first
/// tries each row's home slot without a branch, so that cache misses overlap, and then goes back to the rows that are
/// left. One thread may add at a time, and any number may [#find] when none does.
public final class KeyTable implements AutoCloseable, Content {
    /// The id of a key that is not there. Any negative id means the same.
    public static final int ABSENT = -2;

    private static final int UNSETTLED = -1;
    private static final int MOST_KEYS = Integer.MAX_VALUE - Words.BLOCK;
    private static final long TAG = -1L << Integer.SIZE;
    private static final int FIRST_SLOT_BITS = 10;

    private final KeyForm form;
    private final int words;
    // Entry 0 is a blank for rows to compare with that have no candidate, so a key's entry is its id + 1.
    private final Room keys = new Room();
    private final Room firstRows = new Room();
    private final Room longBytes = new Room();
    private Scope slotsScope = Scope.open();
    private Buffer slots = Buffer.EMPTY;
    private @Nullable KeyBlock ownBlock;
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
        KeyBlock block = block();
        block.forEach(rows, from -> {
            add(block, firstRow + from);
            ids.setInts(from, block.ids, 0, block.count);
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
        KeyBlock block = new KeyBlock(form, rows.length());
        block.forEach(rows, from -> {
            if (size == 0) {
                Arrays.fill(block.ids, ABSENT);
            } else {
                find(block);
            }
            ids.setInts(from, block.ids, 0, block.count);
        });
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
        tryHomeSlots(block);
        int[] ids = block.ids;
        for (int row = nextBelow(0, ids, 0, block.count); row < block.count; ) {
            ids[row] = block.valid.get(row) ? addKey(block, row, firstRow + row) : addNull(firstRow + row);
            row = nextBelow(0, ids, row + 1, block.count);
        }
    }

    private void find(KeyBlock block) {
        tryHomeSlots(block);
        int[] ids = block.ids;
        for (int row = 0; row < block.count; row++) {
            if (ids[row] == UNSETTLED) {
                ids[row] = (int) slots.getLong(slotOf(block, row)) - 1;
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

    /// Gives each row its id, or [#ABSENT] if its home slot is empty, or else [#UNSETTLED].
    private void tryHomeSlots(KeyBlock block) {
        if (words == 1) {
            tryWords(block, slots, keys.buffer(), Long.SIZE - slotBits);
        } else {
            tryPairs(block, slots, keys.buffer(), Long.SIZE - slotBits, form.spans() ? -1L : 0);
            checkLongRows(block, keys.buffer(), longBytes.buffer());
        }
        for (int first = 0; !block.valid.isAllSet() && first < block.count; first += Long.SIZE) {
            for (long nulls = ~block.valid.word(first) & Bitmap.lowBits(block.count - first);
                    nulls != 0;
                    nulls &= nulls - 1) {
                block.ids[first + Long.numberOfTrailingZeros(nulls)] = nullId;
            }
        }
    }

    private static void tryWords(KeyBlock block, Buffer slots, Buffer keys, int shift) {
        long[] hashes = block.hashes;
        long[] first = block.first;
        int[] ids = block.ids;
        for (int i = 0, count = block.count; i < count; i++) {
            long slot = slots.getLong(hashes[i] >>> shift);
            long entry = candidate(slot, hashes[i]);
            ids[i] = verdict(slot, entry, keys.getLong(entry) ^ first[i]);
        }
    }

    private static void tryPairs(KeyBlock block, Buffer slots, Buffer keys, int shift, long spans) {
        long[] hashes = block.hashes;
        long[] first = block.first;
        long[] second = block.second;
        int[] ids = block.ids;
        for (int i = 0, count = block.count; i < count; i++) {
            long slot = slots.getLong(hashes[i] >>> shift);
            long entry = candidate(slot, hashes[i]);
            long isLong = second[i] >> (Long.SIZE - 1) & spans;
            long differs = ((keys.getLong(2 * entry) ^ first[i]) & ~isLong) | (keys.getLong(2 * entry + 1) ^ second[i]);
            ids[i] = verdict(slot, entry, differs);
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
    private static long candidate(long slot, long hash) {
        return slot & (((slot ^ hash) >>> Integer.SIZE) - 1) >>> Integer.SIZE;
    }

    private static int verdict(long slot, long entry, long differs) {
        return (int) ((entry - 1) | (differs | -differs) >> (Long.SIZE - 1)) + (((int) slot - 1) >> (Integer.SIZE - 1));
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
        int sparseness = slotBits <= 14 ? 4 : slotBits <= 16 ? 3 : 1;
        if (slotBits == 0 || size > 1L << slotBits >> sparseness) {
            resize(slotBits == 0 ? FIRST_SLOT_BITS : slotBits + (slotBits < 20 ? 2 : 1));
        }
    }

    /// Tags say where keys belong, and are nearly in order, so this reads no key and writes from front to back.
    private void resize(int bits) {
        Scope larger = Scope.open();
        Buffer fresh = larger.allocate(1L << bits, Long.BYTES).zeroed();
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
