package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.function.Call;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Registry;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Runs;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.RunEndType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Casts from and to dictionaries and run-end arrays, which convert each entry once.
final class EncodedCasts {
    private EncodedCasts() {}

    static Cast between(DataType from, DataType to, boolean safe) {
        if (from instanceof DictionaryType source && to instanceof DictionaryType target) {
            return DictionaryCast.between(source, target, safe);
        }
        if (from instanceof RunEndType source && to instanceof RunEndType target) {
            return ofRuns(Casts.between(source.values().type(), target.values().type(), safe), target);
        }
        if (Decoding.isEncoded(to)) {
            return Casts.between(from, entriesOf(to), safe).then(encoding(to));
        }
        return new Decoded(Casts.between(entriesOf(from), to, safe));
    }

    private static DataType entriesOf(DataType encoded) {
        return encoded instanceof DictionaryType dictionary
                ? dictionary.values()
                : encoded.children().getLast().type();
    }

    private static Cast encoding(DataType to) {
        String function = to instanceof DictionaryType ? "dictionary_encode" : "run_end_encode";
        return (input, firstRow, scope) -> {
            Definition encode = Registry.find(function);
            List<@Nullable Object> arguments = new ArrayList<>(List.of(Chunks.of(input)));
            ArrayData encoded =
                    encode.body().apply(Call.of(encode, arguments, scope)).combine(scope);
            return Casts.between(encoded.type(), to, true).apply(encoded, firstRow, scope);
        };
    }

    private static Cast ofRuns(Cast values, RunEndType to) {
        return (input, firstRow, scope) -> {
            Runs.checkLength(to, input.length());
            if (input.length() == 0) {
                return ArrayData.empty(to);
            }
            ArrayData entries = Decoding.entries(input);
            ArrayData cast;
            try {
                cast = values.apply(entries, 0, scope);
            } catch (ValueException e) {
                failAtRow(values, input, firstRow);
                throw e;
            }
            return ArrayData.of(
                    to, input.length(), null, List.of(), List.of(runEnds(input, entries.length(), to, scope), cast));
        };
    }

    private static ArrayData runEnds(ArrayData input, long count, RunEndType to, Scope scope) {
        DataType type = to.runEnds().type();
        if (input.offset() == 0 && input.child(0).type().equals(type)) {
            return input.child(0).slice(0, count);
        }
        int width = Layout.of(type).width();
        Buffer ends = scope.allocate(count, width);
        for (long run = 0, first = Runs.find(input, 0); run < count; run++) {
            ends.set(run, width, Runs.end(input, first + run));
        }
        return ArrayData.of(type, count, null, ends);
    }

    /// Casts the rows of an encoded array piece by piece, so that an entry's failure names the first row that has it.
    static void failAtRow(Cast entries, ArrayData encoded, long firstRow) {
        Pieces.of(encoded.length()).forEach(piece -> {
            try (Scope scratch = Scope.open()) {
                ArrayData rows = encoded.slice(piece.from(), piece.length());
                entries.apply(Decoding.spread(rows, Decoding.entries(rows), scratch), firstRow + piece.from(), scratch);
            }
        });
    }

    /// From an encoded type to a plain one.
    private record Decoded(Cast values) implements Cast {
        @Override
        public ArrayData apply(ArrayData input, long firstRow, Scope scope) {
            try (Scope scratch = Scope.open()) {
                ArrayData entries = Decoding.entries(input);
                ArrayData cast = entries.length() > input.length() ? null : attempt(entries, scratch);
                return scope.hold(spread(input, cast, firstRow, scratch));
            }
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public Chunks apply(Chunks column, DataType to, Scope scope) {
            ArrayData shared = column.count() > 1 && column.get(0).hasDictionary()
                    ? column.get(0).dictionary()
                    : null;
            if (shared == null
                    || shared.length() > column.length()
                    || column.arrays().stream().anyMatch(chunk -> chunk.dictionary() != shared)) {
                return Cast.super.apply(column, to, scope);
            }
            ArrayData cast = attempt(shared, scope);
            Cast each = (chunk, firstRow, holder) -> spread(chunk, cast, firstRow, holder);
            return each.apply(column, to, scope);
        }

        private ArrayData spread(ArrayData input, @Nullable ArrayData castEntries, long firstRow, Scope scope) {
            return castEntries != null
                    ? Decoding.spread(input, castEntries, scope)
                    : values.apply(Decoding.spread(input, Decoding.entries(input), scope), firstRow, scope);
        }

        /// Null if an entry fails. It may be one that no row uses, so the rows decide, and name the place.
        private @Nullable ArrayData attempt(ArrayData entries, Scope scope) {
            try {
                return values.apply(entries, 0, scope);
            } catch (ValueException _) {
                return null;
            }
        }
    }
}
