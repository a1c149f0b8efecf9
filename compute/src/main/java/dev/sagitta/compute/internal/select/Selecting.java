package dev.sagitta.compute.internal.select;

import dev.sagitta.compute.internal.compare.NullTests;
import dev.sagitta.compute.internal.elementwise.Driver;
import dev.sagitta.compute.internal.run.Bits;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Ranges;
import dev.sagitta.core.internal.data.Trim;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.function.UnaryOperator;

/// Filter and take on chunks of any type. A table is chunks of structs.
public final class Selecting {
    // Joining chunks first copies each row once, which beats searching for chunks unless few rows are taken.
    private static final int ROWS_COPIED_PER_SEARCH = 16;

    private Selecting() {}

    public static Chunks filter(Chunks values, Chunks mask, Scope scope) {
        requireMask(values, mask);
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

    /// Filters any number of arrays by one plain mask.
    public static UnaryOperator<ArrayData> filter(ArrayData flags, Scope scope) {
        Mask mask = new Mask(flags, scope);
        return values -> mask.apply(values, scope);
    }

    /// As [#filter], but a null in the mask gives a null row.
    static Chunks filterKeepingNulls(Chunks values, Chunks mask, Scope scope) {
        requireMask(values, mask);
        try (Scope scratch = Scope.open()) {
            ArrayData flags = Decoding.decode(mask.combine(scratch), scratch);
            Bits bits = new Bits(flags.length(), scratch);
            Mask kept = new Mask(bits.booleans(bits.not(bits.holding(false, flags)), Bitmap.ALL_SET), scratch);
            ArrayData rows = ArrayData.of(
                    Types.int64(), kept.length(), kept.validity(flags.valid(), scratch), kept.positions(scratch));
            return scope.hold(take(values, Chunks.of(rows), scratch));
        }
    }

    /// The rows in which plain booleans are true, as int64.
    public static ArrayData positions(ArrayData flags, Scope scope) {
        Mask mask = new Mask(flags, scope);
        return ArrayData.of(Types.int64(), mask.length(), null, mask.positions(scope));
    }

    /// Booleans that say which rows have a value.
    static Chunks valid(Chunks values, Scope scope) {
        return Driver.run(NullTests.IS_VALID, List.of(values), scope);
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

    /// The rows that plain integers name, for a caller that takes often and has joined the chunks if it could.
    public static ArrayData take(Chunks values, ArrayData indices, Scope scope) {
        return values.count() == 1
                ? take(values.get(0), indices, scope)
                : takeInPieces(values, Chunks.of(indices), scope).combine(scope);
    }

    /// The rows that plain integers name, as one array that keeps no bytes of other rows alive.
    public static ArrayData takeCompact(Chunks values, ArrayData indices, Scope scope) {
        if (values.count() == 1 && values.get(0).layout().kind() != Layout.Kind.VIEW) {
            return take(values.get(0), indices, scope);
        }
        try (Scope scratch = Scope.open()) {
            ArrayData taken = take(values, Chunks.of(indices), scratch).combine(scratch);
            return scope.hold(taken.layout().kind() == Layout.Kind.VIEW ? Trim.of(taken, scratch) : taken);
        }
    }

    /// The offsets and data of strings from spans of `text` with 32-bit bounds. There must be at least one.
    public static List<Buffer> spans(Buffer text, Buffer starts, Buffer ends, Scope scope) {
        SelectedSpans spans = SelectedSpans.of(Layout.of(Types.string()), starts, ends, starts.size() / Integer.BYTES);
        return SpanCopy.join(text, spans, false, scope);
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

    private static void requireMask(Chunks values, Chunks mask) {
        if (!(Decoding.valueType(mask.type()) instanceof BooleanType)) {
            throw Failures.wrongTypes(List.of(mask.type()), "a mask of booleans");
        }
        if (values.length() != mask.length()) {
            throw Failures.differentLengths(values.length(), mask.length());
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
