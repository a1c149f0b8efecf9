package dev.sagitta.compute.internal.cast;

import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.NullMask;
import dev.sagitta.core.internal.data.Nulls;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.StructType;

/// Casts a child to a field, which may forbid nulls.
record FieldCast(Cast cast, Field to) {

    static FieldCast of(DataType from, Field to, boolean byPosition, boolean safe) {
        return new FieldCast(
                byPosition && from instanceof StructType source && to.type() instanceof StructType target
                        ? StructCast.byPosition(source, target, safe)
                        : Casts.between(from, to.type(), safe),
                to);
    }

    /// Casts the rows of `child`, of which only those in `shown` can fail.
    ArrayData apply(ArrayData child, Bitmap shown, long firstRow, Scope scope) {
        if (!to.nullable()) {
            requireValues(child, shown, firstRow);
        }
        try (Scope attempt = Scope.open()) {
            return scope.hold(cast.apply(child, firstRow, attempt));
        } catch (ValueException e) {
            if (shown.isAllSet()) {
                throw e;
            }
            // Hiding rows can cost a copy, so it waits until one of them may have failed.
            return cast.apply(NullMask.outside(child, shown, scope), firstRow, scope);
        }
    }

    static void requireValues(ArrayData child, Bitmap shown, long firstRow) {
        for (long row = 0, end = Nulls.count(child) == 0 ? 0 : child.length(); row < end; row++) {
            if (shown.get(row) && Nulls.isNull(child, row)) {
                throw new ValueException("it is null, which the target type forbids").at("row " + (firstRow + row));
            }
        }
    }
}
