package dev.sagitta.compute.internal.select;

import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Ranges;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.Types;
import java.util.List;

/// Filter and take on chunks of any type. A table is chunks of structs.
public final class Selecting {
    // Joining chunks first copies each row once, which beats searching for chunks unless few rows are taken.
    private static final int ROWS_COPIED_PER_SEARCH = 16;

    private Selecting() {}

    public static Chunks filter(Chunks values, Chunks mask, Scope scope) {
        if (!(Decoding.valueType(mask.type()) instanceof BooleanType)) {
            throw Failures.wrongTypes(List.of(mask.type()), "a mask of booleans");
        }
        if (values.length() != mask.length()) {
            throw Failures.differentLengths(values.length(), mask.length());
        }
        List<List<ArrayData>> segments = Chunks.align(List.of(values, mask));
        List<ArrayData> results = Pieces.mapJobs(segments.size(), values.length(), index -> {
            try (Scope scratch = Scope.open()) {
                List<ArrayData> segment = segments.get(index);
                return new Mask(Decoding.decode(segment.get(1), scratch), scratch).apply(segment.get(0), scope);
            }
        });
        return new Chunks(
                values.type(),
                results.stream().filter(chunk -> chunk.length() > 0).toList());
    }

    public static Chunks take(Chunks values, Chunks indices, Scope scope) {
        if (!(Decoding.valueType(indices.type()) instanceof IntType)) {
            throw Failures.wrongTypes(List.of(indices.type()), "indices that are integers");
        }
        try (Scope scratch = Scope.open()) {
            Chunks plain = Decoding.decode(indices, scratch);
            if (values.count() <= 1 || indices.length() >= values.length() / ROWS_COPIED_PER_SEARCH) {
                try (Scope attempt = Scope.open()) {
                    return scope.hold(takeFromOne(values.combine(attempt), plain, attempt));
                } catch (ValueException _) {
                    // The values or the result are too much for the offsets, run ends or indices of one array.
                }
            }
            return takeInPieces(values, plain, scope);
        }
    }

    /// The rows that plain integers name.
    public static ArrayData take(ArrayData values, ArrayData indices, Scope scope) {
        return scope.hold(new Indices(indices, values.length(), 0).apply(values, scope));
    }

    /// The first row of `values`, `length` times.
    public static ArrayData repeat(ArrayData values, long length, Scope scope) {
        try (Scope scratch = Scope.open()) {
            return take(
                    values,
                    ArrayData.of(
                            Types.int8(), length, null, scratch.allocate(length).zeroed()),
                    scope);
        }
    }

    private static Chunks takeFromOne(ArrayData values, Chunks indices, Scope scope) {
        return new Chunks(
                values.type(),
                Pieces.mapJobs(
                        indices.count(),
                        indices.length(),
                        chunk -> new Indices(indices.get(chunk), values.length(), indices.start(chunk))
                                .apply(values, scope)));
    }

    private static Chunks takeInPieces(Chunks values, Chunks indices, Scope scope) {
        return new Chunks(
                values.type(), Pieces.of(indices.arrays(), Pieces.ROWS).map(piece -> {
                    ArrayData slice = indices.get(piece.chunk()).slice(piece.from(), piece.length());
                    try (Ranges ranges = new Ranges()) {
                        new Indices(slice, values.length(), indices.start(piece.chunk()) + piece.from())
                                .addTo(ranges, values);
                        return Gather.copy(values.type(), values.arrays(), ranges, scope);
                    }
                }));
    }
}
