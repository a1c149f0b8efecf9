package dev.sagitta.compute.internal.elementwise;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Applies a function to each entry of a dictionary, or each run, rather than to each row.
final class Entries {
    private Entries() {}

    /// The results as dictionary arrays, or null if the column is plain or has more entries than rows.
    ///
    /// @param seesNulls whether a null index has a result too, which then gets an entry of its own
    @SuppressWarnings("ReferenceEquality")
    static @Nullable Chunks map(
            Chunks column, DataType resultType, boolean seesNulls, UnaryOperator<ArrayData> function, Scope scope) {
        if (!Decoding.isEncoded(column.type())) {
            return null;
        }
        boolean nullEntry = seesNulls && column.arrays().stream().anyMatch(chunk -> chunk.nullCount() > 0);
        DictionaryType type = Types.dictionary(
                column.type() instanceof DictionaryType own && !nullEntry ? own.indices() : Types.int64(), resultType);
        List<ArrayData> results = new ArrayList<>(column.count());
        ArrayData lastEntries = null;
        ArrayData lastResult = null;
        long computed = 0;
        for (ArrayData chunk : column.arrays()) {
            ArrayData entries = Decoding.entries(chunk);
            if (lastResult == null || entries != lastEntries) {
                computed += entries.length();
                if (computed > column.length()) {
                    return null;
                }
                lastResult = function.apply(nullEntry ? withNull(entries, scope) : entries);
                lastEntries = entries;
            }
            ArrayData indices = Decoding.indices(chunk, scope);
            results.add(
                    (nullEntry ? nullsAs(entries.length(), indices, scope) : indices).withDictionary(type, lastResult));
        }
        return new Chunks(type, results);
    }

    private static ArrayData withNull(ArrayData entries, Scope scope) {
        return Gather.concatenate(entries.type(), List.of(entries, Gather.nulls(entries.type(), 1, scope)), scope);
    }

    private static ArrayData nullsAs(long entry, ArrayData indices, Scope scope) {
        Buffer out = scope.allocate(indices.length(), Long.BYTES);
        Buffer stored = indices.rows(0);
        Bitmap valid = indices.valid();
        int width = indices.layout().width();
        Pieces.of(indices.length()).forEach(piece -> {
            for (long row = piece.from(); row < piece.to(); row++) {
                out.setLong(row, entry ^ ((entry ^ stored.getUnsigned(row, width)) & -valid.bit(row)));
            }
        });
        return ArrayData.of(Types.int64(), indices.length(), null, out);
    }
}
