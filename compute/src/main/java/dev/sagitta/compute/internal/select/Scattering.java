package dev.sagitta.compute.internal.select;

import static java.util.Objects.requireNonNullElse;

import dev.sagitta.compute.internal.compare.Comparison;
import dev.sagitta.compute.internal.compare.Limits;
import dev.sagitta.compute.internal.function.Registry;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.Types;
import java.lang.invoke.MethodHandles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Puts values into the rows that indices name.
final class Scattering {
    private static final Shape<InvertLoop.Spec, InvertLoop> LOOP =
            new Shape<>(MethodHandles.lookup(), "ScalarInvert", InvertLoop.class);
    private static final byte UNNAMED = -1;

    private Scattering() {}

    static Chunks scatter(Chunks values, Chunks indices, long greatest, Scope scope) {
        if (values.length() != indices.length()) {
            throw Failures.differentLengths(values.length(), indices.length());
        }
        if (Lanes.find(values.type()) != null && values.arrays().stream().allMatch(chunk -> chunk.nullCount() == 0)) {
            return Chunks.of(
                    placed(values.type(), values.combine(scope).rows(0), integers(indices, scope), greatest, scope));
        }
        return Selecting.take(values, Chunks.of(positions(integers(indices, scope), greatest, scope)), scope);
    }

    /// For each row of the result, the last position in `indices` that names it, or null.
    ///
    /// @param greatest the last row of the result; if negative, it is as long as the indices
    static Chunks inverse(Chunks given, long greatest, @Nullable IntType wanted, Scope scope) {
        Chunks indices = integers(given, scope);
        IntType type = wanted == null ? (IntType) indices.type() : wanted;
        if (indices.length() - 1 > type.maxValue()) {
            throw new ValueException(type + " cannot count " + indices.length() + " rows");
        }
        return Registry.find("cast").run(List.of(Chunks.of(positions(indices, greatest, scope)), type), scope);
    }

    private static Chunks integers(Chunks indices, Scope scope) {
        if (!(Decoding.valueType(indices.type()) instanceof IntType)) {
            throw Failures.wrongTypes(List.of(indices.type()), "indices that are integers");
        }
        return Decoding.decode(indices, scope);
    }

    private static ArrayData positions(Chunks indices, long greatest, Scope scope) {
        return placed(
                indices.length() <= Integer.MAX_VALUE ? Types.int32() : Types.int64(), null, indices, greatest, scope);
    }

    /// Without values, each row's position is its value.
    private static ArrayData placed(
            DataType type, @Nullable Buffer values, Chunks indices, long greatest, Scope scope) {
        long length = greatest < 0 ? indices.length() : Math.min(greatest, Long.MAX_VALUE / 2) + 1;
        int width = Lanes.of(type).width();
        Buffer out = scope.allocate(length, width);
        out.view().fill(UNNAMED);
        Buffer named = scope.allocateBits(length).zeroed();
        InvertLoop loop = LOOP.of(new InvertLoop.Spec(Lanes.of(indices.type()), width, values == null));
        Buffer source = requireNonNullElse(values, Buffer.EMPTY);
        // On one thread, so that the last of equal indices wins. Several would also fight over cache lines.
        for (int chunk = 0; chunk < indices.count(); chunk++) {
            long failed = loop.run(indices.get(chunk), indices.start(chunk), source, length, out, named);
            if (failed != TakeLoop.DONE) {
                throw Failures.indexOutside(indices.get(chunk), failed, length)
                        .at("row " + (indices.start(chunk) + failed));
            }
        }
        // No position is negative, and looking for those afterwards is quicker than setting bits.
        Bitmap valid = values != null
                ? new Bitmap(named, 0)
                : Limits.where(ArrayData.of(type, length, null, out), Comparison.NOT_EQUAL, UNNAMED, scope);
        return ArrayData.of(type, length, valid.count(0, length) == length ? null : valid.rebased(length, scope), out);
    }
}
