package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.data.Unions;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.UnionType;
import java.lang.ref.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An array whose rows each come from one of several fields, stored sparsely or densely.
public final class UnionArray extends TypedArray<UnionArray, Object> {
    private final List<Array> stored;
    private final Unions union;

    UnionArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
        stored = data.children().stream().map(this::lend).toList();
        union = new Unions(data);
    }

    /// A sparse union of existing arrays, without a copy. Row `i` is row `i` of the field at `choices[i]`.
    public static UnionArray ofSparse(Int8Array choices, List<String> names, List<? extends Array> fields) {
        UnionType type =
                new UnionType(UnionType.Mode.SPARSE, Structs.type(names, fields).fields());
        return (UnionArray) Parts.join(type, choices.length(), List.of(choices), fields);
    }

    /// A dense union of existing arrays, without a copy. Row `i` is row `offsets[i]` of the field at `choices[i]`.
    public static UnionArray ofDense(
            Int8Array choices, Int32Array offsets, List<String> names, List<? extends Array> fields) {
        UnionType type =
                new UnionType(UnionType.Mode.DENSE, Structs.type(names, fields).fields());
        return (UnionArray) Parts.join(type, choices.length(), List.<IntegerArray<?, ?>>of(choices, offsets), fields);
    }

    public static UnionBuilder builder(UnionType type) {
        return new UnionBuilder(type);
    }

    @Override
    public UnionType type() {
        return (UnionType) super.type();
    }

    public @Nullable Object get(long row) {
        return getObject(row);
    }

    /// The position of the field that holds the row's value.
    public int fieldIndex(long row) {
        checked(row);
        int child = union.child(row);
        Reference.reachabilityFence(this);
        return child;
    }

    /// Where the row's value is in that one of the [#children].
    public long position(long row) {
        checked(row);
        long position = union.position(row);
        Reference.reachabilityFence(this);
        return position;
    }

    @Override
    public boolean isNull(long row) {
        return isNullInside(row);
    }

    @Override
    @Nullable
    Object read(ArrayData data, long row) {
        return stored.get(union.child(row)).getObject(union.position(row));
    }
}
