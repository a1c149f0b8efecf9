package dev.sagitta.query.internal.join;

import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Portion;
import dev.sagitta.compute.internal.run.Words;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.List;
import java.util.LongSummaryStatistics;
import org.jspecify.annotations.Nullable;

/// For integers that lie close together, as most ids do: a key's place in an array is the key itself.
///
/// @param slots the id for each key from `least` on, or -1; and one more -1, for the keys out of range
record DenseIndex(long least, Buffer slots, int size) implements KeyIndex {
    /// With this many slots for each row, it is still no larger than a hash table.
    private static final int MOST_SLOTS_PER_ROW = 8;

    /// Null if the keys are of another kind, or too far apart.
    static @Nullable DenseIndex of(Chunks keys, Buffer ids, Scope scope) {
        Lane lane = Lanes.find(keys.type());
        if (lane == null || lane.isFloat()) {
            return null;
        }
        List<Portion> blocks = Portion.of(keys, Words.BLOCK);
        Words reader = Words.of(keys.type());
        long[] words = new long[Words.BLOCK];
        LongSummaryStatistics range = new LongSummaryStatistics();
        for (Portion block : blocks) {
            reader.read(block.rows(), 0, (int) block.length(), words);
            widen(range, words, (int) block.length(), block.rows().valid());
        }
        long span = range.getMax() - range.getMin();
        if (range.getCount() == 0 || Long.compareUnsigned(span, MOST_SLOTS_PER_ROW * keys.length()) >= 0) {
            return null;
        }
        Buffer slots = scope.allocate(span + 2, Integer.BYTES);
        slots.view().fill((byte) -1);
        int size = 0;
        for (Portion block : blocks) {
            reader.read(block.rows(), 0, (int) block.length(), words);
            size = add(words, block.rows().valid(), range.getMin(), slots, size, block.in(ids, Integer.BYTES));
        }
        return new DenseIndex(range.getMin(), slots, size);
    }

    @Override
    public void find(ArrayData keys, Buffer ids) {
        Words reader = Words.of(keys.type());
        long[] words = new long[Words.BLOCK];
        int[] found = new int[Words.BLOCK];
        for (long from = 0; from < keys.length(); from += Words.BLOCK) {
            int count = (int) Math.min(Words.BLOCK, keys.length() - from);
            reader.read(keys, from, count, words);
            toPlaces(words, count, least, slots.size() / Integer.BYTES - 1);
            lookUp(words, count, slots, found);
            ids.setInts(from, found, 0, count);
        }
    }

    private static void widen(LongSummaryStatistics range, long[] words, int count, Bitmap valid) {
        for (int i = 0; i < count; i++) {
            if (valid.get(i)) {
                range.accept(words[i]);
            }
        }
    }

    private static int add(long[] words, Bitmap valid, long least, Buffer slots, int before, Buffer ids) {
        int size = before;
        for (int i = 0, count = (int) (ids.size() / Integer.BYTES); i < count; i++) {
            if (valid.get(i)) {
                int id = slots.getInt(words[i] - least);
                if (id < 0) {
                    id = size++;
                    slots.setInt(words[i] - least, id);
                }
                ids.setInt(i, id);
            }
        }
        return size;
    }

    private static void toPlaces(long[] words, int count, long least, long outside) {
        for (int i = 0; i < count; i++) {
            long place = words[i] - least;
            long inside = (~place & (place - outside)) >> (Long.SIZE - 1);
            words[i] = outside ^ ((outside ^ place) & inside);
        }
    }

    private static void lookUp(long[] places, int count, Buffer slots, int[] found) {
        for (int i = 0; i < count; i++) {
            found[i] = slots.getInt(places[i]);
        }
    }
}
