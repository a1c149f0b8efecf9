package dev.sagitta.compute.internal.hash;

import dev.sagitta.compute.NullEncoding;
import dev.sagitta.compute.internal.run.Portion;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Stores each distinct value of a column once.
public final class DictionaryEncoding {
    private DictionaryEncoding() {}

    /// Chunks with int32 indices into one dictionary, whose entries are in order of first appearance. A column that
    /// has dictionaries already stays as it is.
    public static Chunks encode(Chunks column, NullEncoding nulls, Scope scope) {
        if (column.type() instanceof DictionaryType) {
            return column;
        }
        try (Scope scratch = Scope.open()) {
            Distinct distinct = Distinct.of(column, Distinct.Extra.IDS, false, scratch);
            boolean masks = nulls == NullEncoding.MASK && distinct.nullId() >= 0;
            ArrayData entries = Decoding.decode(
                    (masks ? distinct.withoutNull(scratch) : distinct).values(column, scratch), scratch);
            DictionaryType type = Types.dictionary(Types.int32(), entries.type());
            List<ArrayData> chunks = new ArrayList<>();
            for (Portion chunk : Portion.of(column, Long.MAX_VALUE)) {
                Buffer validity = masks ? validity(chunk.rows(), scratch) : null;
                chunks.add(
                        ArrayData.of(Types.int32(), chunk.length(), validity, chunk.in(distinct.ids(), Integer.BYTES))
                                .withDictionary(type, entries));
            }
            return scope.hold(new Chunks(type, chunks));
        }
    }

    private static @Nullable Buffer validity(ArrayData rows, Scope scope) {
        ArrayData plain = Decoding.decode(rows, scope);
        return plain.layout().hasValidity()
                ? plain.valid().rebased(rows.length(), scope)
                : scope.allocateBits(rows.length()).zeroed();
    }
}
