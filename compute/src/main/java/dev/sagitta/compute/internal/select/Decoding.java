package dev.sagitta.compute.internal.select;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Runs;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.RunEndType;
import dev.sagitta.type.Types;

/// Turns dictionary and run-end arrays into plain ones, so that no kernel needs to know them.
public final class Decoding {
    private Decoding() {}

    public static boolean isEncoded(DataType type) {
        return type instanceof DictionaryType || type instanceof RunEndType;
    }

    /// The type of the values once decoded.
    public static DataType valueType(DataType type) {
        return switch (type) {
            case DictionaryType dictionary -> valueType(dictionary.values());
            case RunEndType runs -> valueType(runs.values().type());
            default -> type;
        };
    }

    public static ArrayData decode(ArrayData data, Scope scope) {
        return isEncoded(data.type()) ? decode(spread(data, entries(data), scope), scope) : data;
    }

    public static Chunks decode(Chunks column, Scope scope) {
        return isEncoded(column.type()) ? column.map(valueType(column.type()), chunk -> decode(chunk, scope)) : column;
    }

    /// The values that an encoded array stores once each: its dictionary, or the values of its runs.
    public static ArrayData entries(ArrayData encoded) {
        if (encoded.hasDictionary()) {
            return encoded.dictionary();
        }
        long first = Runs.find(encoded, 0);
        return encoded.child(1)
                .slice(first, encoded.length() == 0 ? 0 : Runs.find(encoded, encoded.length() - 1) - first + 1);
    }

    /// For each row of an encoded array, the one of `perEntry` that stands where its entry does.
    public static ArrayData spread(ArrayData encoded, ArrayData perEntry, Scope scope) {
        try (Scope scratch = Scope.open()) {
            return Selecting.take(perEntry, indices(encoded, scratch), scope);
        }
    }

    /// For each row of an encoded array, the position of its value among the [#entries].
    public static ArrayData indices(ArrayData encoded, Scope scope) {
        return encoded.type() instanceof DictionaryType dictionary
                ? encoded.withType(dictionary.indices())
                : runOfEachRow(encoded, scope);
    }

    private static ArrayData runOfEachRow(ArrayData runs, Scope scope) {
        Buffer indices = scope.allocate(runs.length(), Long.BYTES);
        long first = Runs.find(runs, 0);
        Pieces.of(runs.length()).forEach(piece -> {
            // Marks where runs start and counts the marks, since a loop over each short run would be mispredicted.
            Buffer own = indices.slice(piece.from() * Long.BYTES, piece.length() * Long.BYTES)
                    .zeroed();
            long run = Runs.find(runs, piece.from());
            long count = Runs.find(runs, piece.to() - 1) - run;
            markEnds(runs.child(0).slice(run, count), runs.offset() + piece.from(), own);
            accumulate(own, run - first);
        });
        return ArrayData.of(Types.int64(), runs.length(), null, indices);
    }

    private static void markEnds(ArrayData ends, long firstRow, Buffer marks) {
        Buffer stored = ends.rows(0);
        int width = ends.layout().width();
        for (long run = 0; run < ends.length(); run++) {
            marks.setLong(stored.getSigned(run, width) - firstRow, 1);
        }
    }

    private static void accumulate(Buffer marks, long start) {
        long total = start;
        for (long row = 0, count = marks.size() / Long.BYTES; row < count; row++) {
            total += marks.getLong(row);
            marks.setLong(row, total);
        }
    }
}
