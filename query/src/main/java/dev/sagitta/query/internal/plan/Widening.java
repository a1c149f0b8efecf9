package dev.sagitta.query.internal.plan;

import dev.sagitta.compute.internal.choose.CommonType;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.TypeException;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.Field;
import dev.sagitta.type.FixedSizeListType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.ListType;
import dev.sagitta.type.MapType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StringType;
import dev.sagitta.type.StructType;
import dev.sagitta.type.Types;
import org.jspecify.annotations.Nullable;

/// The type that holds every value of two others, with its meaning.
public final class Widening {
    private Widening() {}

    /// Null if there is none.
    public static @Nullable DataType of(DataType a, DataType b) {
        if (a.matches(b) || b instanceof NullType) {
            return a;
        }
        if (a instanceof NullType) {
            return b;
        }
        if (Decoding.isEncoded(a) || Decoding.isEncoded(b)) {
            return of(Decoding.valueType(a), Decoding.valueType(b));
        }
        if (a instanceof StructType left && b instanceof StructType right) {
            return ofStructs(left, right);
        }
        if (a instanceof ListType left && b instanceof ListType right) {
            DataType element = of(left.element().type(), right.element().type());
            return element == null
                    ? null
                    : left.kind() == right.kind()
                            ? new ListType(Field.of(left.element().name(), element), left.kind())
                            : Types.largeList(element);
        }
        if (a instanceof FixedSizeListType left
                && b instanceof FixedSizeListType right
                && left.size() == right.size()) {
            DataType element = of(left.element().type(), right.element().type());
            return element == null ? null : Types.fixedSizeList(element, left.size());
        }
        if (a instanceof MapType left && b instanceof MapType right) {
            DataType key = of(left.key().type(), right.key().type());
            DataType value = of(left.value().type(), right.value().type());
            return key == null || value == null ? null : Types.map(key, value);
        }
        return keepsMeaning(a, b) && keepsMeaning(b, a) ? ofFlat(a, b) : null;
    }

    /// A cast to the result may still fail, as that of a huge integer to a double does, but it never changes a value.
    static @Nullable DataType ofFlat(DataType a, DataType b) {
        DataType common = CommonType.find(a, b);
        return common instanceof FloatType && (a instanceof IntType || b instanceof IntType) ? Types.float64() : common;
    }

    private static boolean keepsMeaning(DataType a, DataType b) {
        return !(a instanceof DecimalType && b instanceof FloatType)
                && (!(a instanceof StringType) || b instanceof StringType);
    }

    private static @Nullable DataType ofStructs(StructType left, StructType right) {
        Unification fields = new Unification();
        try {
            fields.add(Schema.of(left.fields()), "");
            fields.add(Schema.of(right.fields()), "");
            return fields.schema().toStruct();
        } catch (TypeException _) {
            return null;
        }
    }
}
