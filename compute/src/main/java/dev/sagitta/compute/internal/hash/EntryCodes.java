package dev.sagitta.compute.internal.hash;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.run.Portion;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.NullType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Stands a number in for each value of an encoded column, worked out once for each entry.
public final class EntryCodes {
    private EntryCodes() {}

    /// Each row's code, with the column's nulls. Null if the column is plain, or is better decoded.
    ///
    /// @param codes takes the entries of all chunks as one plain column, and gives an integer of `type` for each
    @SuppressWarnings("ReferenceEquality")
    public static @Nullable Chunks of(Chunks column, IntType type, Function<Chunks, Buffer> codes, Scope scope) {
        DataType values = Decoding.valueType(column.type());
        if (!Decoding.isEncoded(column.type()) || values instanceof NullType) {
            return null;
        }
        List<ArrayData> stored = new ArrayList<>();
        int[] entriesOfChunk = new int[column.count()];
        for (int chunk = 0; chunk < column.count(); chunk++) {
            ArrayData entries = Decoding.entries(column.get(chunk));
            if (stored.isEmpty() || stored.getLast() != entries) {
                stored.add(entries);
            }
            entriesOfChunk[chunk] = stored.size() - 1;
        }
        if (stored.stream().mapToLong(ArrayData::length).sum() > column.length()) {
            return null;
        }
        stored.replaceAll(entries -> Decoding.decode(entries, scope));
        Chunks all = new Chunks(values, stored);
        Buffer perEntry = codes.apply(all);
        return new Chunks(type, Pieces.mapJobs(column.count(), column.length(), chunk -> {
            ArrayData entries = all.get(entriesOfChunk[chunk]);
            Buffer own = new Portion(entries, all.start(entriesOfChunk[chunk])).in(perEntry, type.bits() / Byte.SIZE);
            Buffer validity = entries.valid().rebased(entries.length(), scope);
            return Decoding.spread(column.get(chunk), ArrayData.of(type, entries.length(), validity, own), scope);
        }));
    }
}
