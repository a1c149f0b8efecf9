package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.NullMask;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.StructType;
import dev.sagitta.type.Types;
import org.jspecify.annotations.Nullable;

/// Chooses the way from one type to another.
public final class Casts {
    private Casts() {}

    /// The kernel of a cast, which takes its argument as it is, encoded or not. Types without a cast are refused.
    ///
    /// @param safe whether to refuse overflow and loss, or else to wrap and truncate
    public static Kernel kernel(DataType from, DataType to, boolean safe) {
        Cast cast = between(from, to, safe);
        if (cast instanceof ByKernel(Kernel kernel)) {
            return kernel;
        }
        return Kernel.building(to, work -> {
            ArrayData input = work.input(0);
            boolean masked = !work.valid().isAllSet() && !work.valid().equals(input.valid());
            ArrayData rows = masked ? NullMask.outside(input, work.valid(), work.scope()) : input;
            return cast.apply(rows, work.firstRow(), work.scope());
        });
    }

    /// A whole column, which shares what buffers it can with the result.
    public static Chunks apply(Chunks column, DataType to, boolean safe, Scope scope) {
        return scope.hold(between(column.type(), to, safe).apply(column, to, scope));
    }

    static Cast between(DataType from, DataType to, boolean safe) {
        Cast cast = find(from, to, safe);
        if (cast == null) {
            throw new TypeException("there is no cast from " + from + " to " + to);
        }
        return cast;
    }

    private static @Nullable Cast find(DataType from, DataType to, boolean safe) {
        if (from.equals(to)) {
            return (input, _, _) -> input;
        }
        if (from instanceof NullType) {
            return (input, _, scope) -> Gather.nulls(to, input.length(), scope);
        }
        Cast uuids = UuidCasts.between(from, to, safe);
        if (uuids != null) {
            return uuids;
        }
        if (from instanceof ExtensionType || to instanceof ExtensionType) {
            Cast storage = between(from.storage(), to.storage(), safe);
            return Cast.retyping(from.storage()).then(storage).then(Cast.retyping(to));
        }
        if (Decoding.isEncoded(from) || Decoding.isEncoded(to)) {
            return EncodedCasts.between(from, to, safe);
        }
        if (from instanceof StructType source && to instanceof StructType target) {
            return StructCast.byName(source, target, safe);
        }
        if (ListCast.isList(from) && ListCast.isList(to)) {
            return ListCast.between(from, to, safe);
        }
        if (BytesCasts.isBytes(from) && BytesCasts.isBytes(to)) {
            return BytesCasts.between(from, to);
        }
        Kernel text = BytesCasts.isBytes(from) ? TextCasts.parsing(to, safe) : TextCasts.formatting(from, to);
        return text == null ? ofValues(from, to, safe) : new ByKernel(text);
    }

    private static @Nullable Cast ofValues(DataType from, DataType to, boolean safe) {
        if (from instanceof BooleanType && Promotion.isNumber(to)) {
            Kernel widening = Widening.ofNumber(Types.int8(), to);
            return new ByKernel(widening == null ? NumberCasts.fromBits() : widening.after(NumberCasts.fromBits()));
        }
        if (Promotion.isNumber(from) && to instanceof BooleanType) {
            return new ByKernel(NumberCasts.toBits(from));
        }
        if (Promotion.isNumber(from) && Promotion.isNumber(to)) {
            return from instanceof DecimalType || to instanceof DecimalType
                    ? DecimalCasts.between(from, to, safe)
                    : NumberCasts.between(from, to, safe);
        }
        return counts(from) && counts(to) ? TemporalCasts.between(from, to, safe) : null;
    }

    private static boolean counts(DataType type) {
        return type instanceof IntType || Promotion.unitOf(type) != null;
    }
}
