package dev.sagitta.compute.internal.select;

import dev.sagitta.compute.internal.function.Call;
import dev.sagitta.compute.internal.run.Bits;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Puts values into the rows that a mask or indices name.
final class Replacing {
    private Replacing() {}

    static Chunks withMask(Call call) {
        Scope scope = call.scope();
        Chunks values = Decoding.decode(call.column(0), scope);
        Chunks mask = Decoding.decode(call.column(1), scope);
        Chunks given = Decoding.decode(Call.pin(call.arguments().get(2), values.type(), scope), scope);
        if (!(mask.type() instanceof BooleanType) || !given.type().matches(values.type())) {
            throw Failures.wrongTypes(List.of(values.type(), mask.type(), given.type()), ArrayDefinitions.REPLACED);
        }
        if (!call.isConstant(1) && mask.length() != values.length()) {
            throw Failures.differentLengths(values.length(), mask.length());
        }
        ArrayData replacements = given.combine(scope);
        ArrayData flags =
                call.isConstant(1) ? Selecting.repeat(mask.get(0), values.length(), scope) : mask.combine(scope);
        Bitmap chosen = new Bits(values.length(), scope).holding(true, flags);
        Pieces pieces = Pieces.of(values.arrays(), Pieces.ROWS);
        long[] starts =
                pieces.starts(piece -> chosen.from(values.start(piece.chunk())).count(piece.from(), piece.to()));
        if (!call.isConstant(2) && starts[pieces.count()] > replacements.length()) {
            throw new ArgumentException("the mask picks " + starts[pieces.count()] + " rows, but there are only "
                    + replacements.length() + " replacements");
        }
        return new Chunks(values.type(), pieces.map(piece -> {
            long first = values.start(piece.chunk()) + piece.from();
            long used = starts[piece.index()];
            return replace(
                    values.get(piece.chunk()).slice(piece.from(), piece.length()),
                    chosen.from(first),
                    flags.valid().from(first),
                    call.isConstant(2) ? replacements : replacements.slice(used, starts[piece.index() + 1] - used),
                    scope);
        }));
    }

    /// For each row of the result, the last position in `indices` that names it, or null.
    ///
    /// @param greatest the last row of the result; if negative, it is as long as the indices
    static ArrayData inverse(Chunks given, long greatest, @Nullable DataType wanted, Scope scope) {
        Chunks indices = Decoding.decode(given, scope);
        if (!(indices.type() instanceof IntType own)
                || !(Objects.requireNonNullElse(wanted, own) instanceof IntType type)) {
            throw Failures.wrongTypes(
                    List.of(indices.type() instanceof IntType && wanted != null ? wanted : indices.type()), "integers");
        }
        if (indices.length() - 1 > type.maxValue()) {
            throw new ValueException(type + " cannot count " + indices.length() + " rows");
        }
        long length = greatest < 0 ? indices.length() : Math.min(greatest, Long.MAX_VALUE - 1) + 1;
        Buffer positions = scope.allocate(length, type.bits() / Byte.SIZE).zeroed();
        Buffer named = scope.allocateBits(length).zeroed();
        for (int chunk = 0; chunk < indices.count(); chunk++) {
            invert(indices.get(chunk), indices.start(chunk), length, positions, type.bits() / Byte.SIZE, named);
        }
        return ArrayData.of(type, length, named, positions);
    }

    static Chunks scatter(Chunks values, Chunks indices, long greatest, Scope scope) {
        if (values.length() != indices.length()) {
            throw Failures.differentLengths(values.length(), indices.length());
        }
        IntType positions = values.length() <= Integer.MAX_VALUE ? Types.int32() : Types.int64();
        return Selecting.take(values, Chunks.of(inverse(indices, greatest, positions, scope)), scope);
    }

    private static ArrayData replace(
            ArrayData values, Bitmap chosen, Bitmap known, ArrayData replacements, Scope scope) {
        try (Scope scratch = Scope.open()) {
            long length = values.length();
            Buffer sources = scratch.allocate(length, Long.BYTES);
            long last = length + replacements.length() - 1;
            for (long first = 0, next = length; first < length; first += Long.SIZE) {
                long word = chosen.word(first, length);
                for (long row = first, end = Math.min(length, first + Long.SIZE); row < end; row++) {
                    sources.setLong(row, row);
                }
                for (; word != 0; word &= word - 1) {
                    sources.setLong(first + Long.numberOfTrailingZeros(word), Math.min(next++, last));
                }
            }
            return scope.hold(Selecting.take(
                    Gather.concatenate(values.type(), List.of(values, replacements), scratch),
                    ArrayData.of(Types.int64(), length, known.rebased(length, scratch), sources),
                    scratch));
        }
    }

    private static void invert(
            ArrayData indices, long firstRow, long length, Buffer positions, int width, Buffer named) {
        Lane lane = Lanes.of(indices.type());
        Buffer stored = indices.rows(0);
        for (long first = 0; first < indices.length(); first += Long.SIZE) {
            for (long valid = indices.valid().word(first, indices.length()); valid != 0; valid &= valid - 1) {
                long row = first + Long.numberOfTrailingZeros(valid);
                long index = lane.read(stored, row);
                if (index < 0 || index >= length) {
                    throw Failures.indexOutside(indices, row, length).at("row " + (firstRow + row));
                }
                positions.set(index, width, firstRow + row);
                named.setLong(index >>> 6, named.getLong(index >>> 6) | 1L << index);
            }
        }
    }
}
