package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bounds;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.core.internal.values.JavaValues;
import dev.sagitta.type.StructType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// An array of rows of named fields. As an object, a row is a map from name to value, in the order of the fields.
public final class StructArray extends TypedArray<StructArray, Map<String, @Nullable Object>> {
    private final List<Array> stored;

    StructArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
        stored = data.children().stream().map(this::lend).toList();
    }

    /// A struct of existing arrays of one length, without a copy.
    public static StructArray of(List<String> names, List<? extends Array> fields) {
        return of(Structs.type(names, fields), fields);
    }

    /// A struct of existing arrays that suit the type's fields, without a copy.
    public static StructArray of(StructType type, List<? extends Array> fields) {
        try (Scope scope = Scope.open()) {
            return (StructArray)
                    own(Structs.of(type, fields.stream().map(scope::pin).toList()));
        }
    }

    public static StructBuilder builder(StructType type) {
        return new StructBuilder(type);
    }

    @Override
    public StructType type() {
        return (StructType) super.type();
    }

    public @Nullable Map<String, @Nullable Object> get(long row) {
        return getObject(row);
    }

    /// One field's values, which are null also where the struct is. The result is yours.
    public Array field(int index) {
        Bounds.checkIndex(stored, index, "field");
        try (Scope scope = Scope.open()) {
            return own(Structs.flattenedField(scope.pin(this), index, scope));
        }
    }

    /// See [#field(int)].
    public Array field(String name) {
        return field(type().indexOf(name));
    }

    @Override
    Map<String, @Nullable Object> read(ArrayData data, long row) {
        return JavaValues.map(
                stored.size(),
                i -> type().fields().get((int) i).name(),
                i -> stored.get((int) i).getObject(data.offset() + row));
    }
}
