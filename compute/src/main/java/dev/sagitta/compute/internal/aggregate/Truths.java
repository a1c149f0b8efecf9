package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Words;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.Types;
import java.util.List;

/// `any` and `all`, which both ask whether one deciding value occurs.
final class Truths extends Accumulator {
    private static final int STRETCH = 1 << 14;

    private final boolean deciding;

    Truths(DataType type, Quorum quorum, boolean deciding) {
        super(Types.bool(), quorum, 0);
        if (!(type instanceof BooleanType || type instanceof NullType)) {
            throw Failures.wrongTypes(List.of(type), "booleans");
        }
        this.deciding = deciding;
    }

    /// The first row that is valid and has this value, or else the length.
    static long find(ArrayData booleans, boolean value) {
        Bitmap bits = booleans.bits();
        Bitmap valid = booleans.valid();
        long length = booleans.length();
        long start = 0;
        // Counting bits is far quicker than searching them.
        while (start + STRETCH <= length && bits.count(start, start + STRETCH) == (value ? 0 : STRETCH)) {
            start += STRETCH;
        }
        for (long row = start; row < length; row += Long.SIZE) {
            long found = (value ? bits.word(row) : ~bits.word(row)) & valid.word(row, length);
            if (found != 0) {
                return row + Long.numberOfTrailingZeros(found);
            }
        }
        return length;
    }

    @Override
    void addToGroups(ArrayData rows, Buffer ids) {
        Words reader = Words.of(type);
        long[] words = new long[Words.BLOCK];
        long flip = deciding ? 0 : 1;
        forBlocks(rows, ids, (from, count, records) -> {
            reader.read(rows, from, count, words);
            for (int i = 0; i < count; i++) {
                increase(records[i] + OWN, words[i] ^ flip);
            }
        });
    }

    @Override
    void addToOne(ArrayData rows, Scope scratch) {
        if (!isDecided(0) && find(rows, deciding) < rows.length()) {
            increase(record(0) + OWN, 1);
        }
    }

    @Override
    void mergeRecord(long to, Accumulator later, long from) {
        increase(to + OWN, later.state.getLong(from + OWN));
    }

    /// A null that is not skipped matters only where nothing has decided.
    @Override
    ArrayData results(Scope scope) {
        return ArrayData.of(
                type,
                groups,
                Results.bits(groups, group -> quorum.isMet(values(group), isDecided(group) ? 0 : nulls(group)), scope),
                Results.bits(groups, group -> isDecided(group) == deciding, scope));
    }

    @Override
    boolean isQuick() {
        return true;
    }

    private boolean isDecided(long group) {
        return state.getLong(record(group) + OWN) != 0;
    }
}
