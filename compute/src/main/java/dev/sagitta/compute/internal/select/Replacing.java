package dev.sagitta.compute.internal.select;

import dev.sagitta.compute.internal.cast.Casts;
import dev.sagitta.compute.internal.function.Call;
import dev.sagitta.compute.internal.run.Bits;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.BinaryType;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.StringType;
import dev.sagitta.type.Types;
import java.util.List;

/// Puts values into the rows that a mask names.
final class Replacing {
    private Replacing() {}

    static Chunks withMask(Call call) {
        Scope scope = call.scope();
        Chunks values = Decoding.decode(call.column(0), scope);
        Chunks mask = Decoding.decode(call.column(1), scope);
        Chunks given = Decoding.decode(Call.pin(call.arguments().get(2), values.type(), scope), scope);
        if (differOnlyInLayout(given.type(), values.type())) {
            given = Casts.apply(given, values.type(), true, scope);
        }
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

    private static boolean differOnlyInLayout(DataType left, DataType right) {
        return (left instanceof StringType && right instanceof StringType)
                || (left instanceof BinaryType && right instanceof BinaryType);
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
}
