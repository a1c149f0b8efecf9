package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.internal.compare.BytesOrder;
import dev.sagitta.compute.internal.sort.KeyWords;
import dev.sagitta.compute.internal.sort.SortKeys;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Nulls;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import org.jspecify.annotations.Nullable;

/// The least and the greatest of strings, binaries, wide decimals and booleans.
final class ExtremeRows extends Picker {
    ExtremeRows(DataType type, Quorum quorum, Side side) {
        super(type, quorum, side, "min", "max");
    }

    @Override
    void pick(ArrayData rows, @Nullable Buffer ids, Buffer pairs, Scope scratch) {
        if (Nulls.count(rows) == rows.length()) {
            return;
        }
        if (ids != null) {
            new Contest(SortKeys.ofValid(rows, scratch), pairs, scratch.allocate(pairs.size())).run(rows, ids);
            return;
        }
        long[] found = switch (type) {
            case BooleanType _ -> ofBooleans(rows);
            case DecimalType _ -> WideExtremes.rows(rows);
            default -> BytesOrder.of(type).extremeRows(rows, scratch);
        };
        pairs.setLongs(0, found, 0, 2);
    }

    @Override
    boolean ignoresRepeats() {
        return true;
    }

    private static long[] ofBooleans(ArrayData rows) {
        long no = Truths.find(rows, false);
        long yes = Truths.find(rows, true);
        return new long[] {no < rows.length() ? no : yes, yes < rows.length() ? yes : no};
    }

    /// Compares each row with the two that its group holds: by their first words, and further only where those tie.
    private static final class Contest {
        private final KeyWords key;
        private final Buffer holders;
        private final Buffer heldWords;
        private final long[] rivals = new long[2];
        private final long[] rivalWords = new long[2];

        Contest(KeyWords key, Buffer holders, Buffer heldWords) {
            this.key = key;
            this.holders = holders;
            this.heldWords = heldWords;
        }

        void run(ArrayData values, Buffer ids) {
            long[] rows = new long[Long.SIZE];
            long[] words = new long[Long.SIZE];
            Bitmap valid = values.valid();
            for (long first = 0; first < values.length(); first += Long.SIZE) {
                int count = 0;
                for (long bits = valid.word(first, values.length()); bits != 0; bits &= bits - 1) {
                    rows[count++] = first + Long.numberOfTrailingZeros(bits);
                }
                key.read(rows, 0, count, 0, words);
                for (int i = 0; i < count; i++) {
                    long pair = 2L * ids.getInt(rows[i]);
                    challenge(pair, rows[i], words[i], -1);
                    challenge(pair + 1, rows[i], words[i], 1);
                }
            }
        }

        private void challenge(long place, long row, long word, int winning) {
            long holder = holders.getLong(place);
            long held = heldWords.getLong(place);
            if (holder == NONE || (word == held ? settle(row, holder, word) : Long.compare(word, held)) == winning) {
                holders.setLong(place, row);
                heldWords.setLong(place, word);
            }
        }

        private int settle(long row, long holder, long firstWord) {
            rivals[0] = holder;
            rivals[1] = row;
            for (long depth = key.next(0, firstWord); depth != KeyWords.DONE; depth = key.next(depth, rivalWords[0])) {
                key.read(rivals, 0, 2, depth, rivalWords);
                if (rivalWords[0] != rivalWords[1]) {
                    return Long.compare(rivalWords[1], rivalWords[0]);
                }
            }
            return 0;
        }
    }
}
