package dev.sagitta.compute.internal.cast;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.NullMask;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Casts the indices and the entries of a dictionary.
record DictionaryCast(DictionaryType to, Cast indices, Cast values) implements Cast {

    /// An index that wrapped would be another value, so even an unsafe cast checks those.
    static DictionaryCast between(DictionaryType from, DictionaryType to, boolean safe) {
        NumberLoop.Spec spec = NumberLoop.Spec.of(Lane.of(from.indices()), Lane.of(to.indices()), true);
        return new DictionaryCast(
                to,
                NumberCasts.of(spec, to.indices(), "is the index of its value, and too large for " + to),
                Casts.between(from.values(), to.values(), safe));
    }

    @Override
    public ArrayData apply(ArrayData input, long firstRow, Scope scope) {
        return withEntries(input, entries(List.of(input), List.of(firstRow), scope), firstRow, scope);
    }

    /// Chunks that share a dictionary go on sharing one.
    @Override
    public Chunks apply(Chunks column, DataType type, Scope scope) {
        Map<ArrayData, List<Integer>> users = new LinkedHashMap<>();
        for (int chunk = 0; chunk < column.count(); chunk++) {
            users.computeIfAbsent(column.get(chunk).dictionary(), _ -> new ArrayList<>())
                    .add(chunk);
        }
        Map<ArrayData, ArrayData> cast = new HashMap<>();
        users.forEach((dictionary, chunks) -> cast.put(
                dictionary,
                entries(
                        chunks.stream().map(column::get).toList(),
                        chunks.stream().map(column::start).toList(),
                        scope)));
        Cast each = (chunk, firstRow, holder) ->
                withEntries(chunk, requireNonNull(cast.get(chunk.dictionary())), firstRow, holder);
        return each.apply(column, to, scope);
    }

    private ArrayData withEntries(ArrayData input, ArrayData entries, long firstRow, Scope scope) {
        return indices.apply(Decoding.indices(input, scope), firstRow, scope).withDictionary(to, entries);
    }

    /// The cast of the one dictionary of these chunks. An entry that no row uses may become null, but cannot fail.
    private ArrayData entries(List<ArrayData> chunks, List<Long> firstRows, Scope scope) {
        ArrayData dictionary = chunks.getFirst().dictionary();
        try {
            return values.apply(dictionary, 0, scope);
        } catch (ValueException _) {
            Buffer used = scope.allocateBits(dictionary.length()).zeroed();
            for (int i = 0; i < chunks.size(); i++) {
                ArrayData chunk = chunks.get(i);
                EncodedCasts.failAtRow(values, chunk, firstRows.get(i));
                for (long row = 0; row < chunk.length(); row++) {
                    if (chunk.isValid(row)) {
                        long entry = chunk.index(row);
                        used.setLong(entry / Long.SIZE, used.getLong(entry / Long.SIZE) | (1L << entry));
                    }
                }
            }
            return values.apply(NullMask.outside(dictionary, new Bitmap(used, 0), scope), 0, scope);
        }
    }
}
