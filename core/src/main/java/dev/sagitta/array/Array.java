package dev.sagitta.array;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.Validation;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.check.Validator;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Bounds;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Equality;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Nulls;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Handle;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.type.BinaryType;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.FixedSizeBinaryType;
import dev.sagitta.type.FixedSizeListType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.ListType;
import dev.sagitta.type.MapType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.RunEndType;
import dev.sagitta.type.StringType;
import dev.sagitta.type.StructType;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.UnionType;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// A column in one piece. Each type has its subclass, with typed access:
///
/// ```java
/// Int32Array ages = Int32Array.of(22, 31, null, 25);
/// Array tags = Array.ofValues(Types.list(Types.string()), List.of("a", "b"), null, List.of());
/// ```
///
/// Two arrays are equal when their types match and their values are equal, however they are sliced or encoded.
public abstract sealed class Array extends Handle<ArrayData> implements Column permits TypedArray {

    // What a read of one value needs, a single load away. The JIT can then lift it all out of a caller's loop.
    private final Buffer firstBuffer;
    private final @Nullable Buffer validity;
    private final long offset;
    private final long length;

    Array(ArrayData data, Tenure tenure) {
        super(data, tenure);
        firstBuffer = data.buffers().isEmpty() ? Buffer.EMPTY : data.buffer(0);
        validity = data.validity();
        offset = data.offset();
        length = data.length();
    }

    /// An array of Java values, which [ArrayBuilder#append] converts.
    public static Array ofValues(DataType type, @Nullable Object... values) {
        return from(type, Arrays.asList(values));
    }

    /// An array of Java values, which [ArrayBuilder#append] converts.
    public static Array from(DataType type, Iterable<? extends @Nullable Object> values) {
        try (ArrayBuilder<?> builder = ArrayBuilder.of(type)) {
            return builder.appendAll(values).build();
        }
    }

    public static Array nulls(DataType type, long length) {
        if (length < 0) {
            throw new ArgumentException("a length cannot be negative: " + length);
        }
        try (Scope scope = Scope.open()) {
            return own(Gather.nulls(type, length, scope));
        }
    }

    /// The rows of all these arrays in one. Dictionaries that differ are merged.
    @SuppressWarnings("unchecked")
    public static <A extends Array> A concat(List<? extends A> arrays) {
        try (ChunkedArray chunked = ChunkedArray.of(arrays)) {
            return (A) chunked.combine();
        }
    }

    /// An array from the buffers that the Arrow format lays down. They are copied, then validated in full.
    ///
    /// @param buffers those after the validity bitmap
    /// @param children the child arrays, or for a dictionary type the dictionary
    public static Array fromBuffers(
            DataType type,
            long length,
            @Nullable MemorySegment validity,
            List<MemorySegment> buffers,
            List<? extends Array> children) {
        try (Scope scope = Scope.open()) {
            List<ArrayData> parts = children.stream().map(scope::pin).toList();
            boolean encoded = type.storage() instanceof DictionaryType && parts.size() == 1;
            return validated(new ArrayData(
                    type,
                    length,
                    0,
                    ArrayData.UNKNOWN_NULL_COUNT,
                    validity == null ? null : scope.copyOf(validity),
                    buffers.stream().map(scope::copyOf).toList(),
                    encoded ? List.of() : parts,
                    encoded ? parts.getFirst() : null));
        }
    }

    static Array wrap(ArrayData data, Tenure tenure) {
        return switch (data.type()) {
            case NullType _ -> new NullArray(data, tenure);
            case BooleanType _ -> new BooleanArray(data, tenure);
            case IntType type -> IntegerArray.wrap(type, data, tenure);
            case FloatType type -> FloatArray.wrap(type, data, tenure);
            case DecimalType _ -> new DecimalArray(data, tenure);
            case DateType _ -> new DateArray(data, tenure);
            case TimeType _ -> new TimeArray(data, tenure);
            case TimestampType _ -> new TimestampArray(data, tenure);
            case DurationType _ -> new DurationArray(data, tenure);
            case IntervalType _ -> new IntervalArray(data, tenure);
            case BinaryType _, FixedSizeBinaryType _ -> new BinaryArray(data, tenure);
            case StringType _ -> new StringArray(data, tenure);
            case ListType _, FixedSizeListType _ -> new ListArray(data, tenure);
            case StructType _ -> new StructArray(data, tenure);
            case MapType _ -> new MapArray(data, tenure);
            case UnionType _ -> new UnionArray(data, tenure);
            case DictionaryType _ -> new DictionaryArray(data, tenure);
            case RunEndType _ -> new RunEndArray(data, tenure);
            case ExtensionType type -> ExtensionArray.wrap(type, data, tenure);
        };
    }

    static Array own(ArrayData data) {
        return wrap(data, Tenure.owning(data));
    }

    /// For arrays put together from a user's parts.
    static Array validated(ArrayData data) {
        Validator.array(data, Validation.FULL);
        return own(data);
    }

    @Override
    public DataType type() {
        return content().type();
    }

    @Override
    public final long length() {
        return length;
    }

    @Override
    public final long nullCount() {
        return pinned(Nulls::count);
    }

    @Override
    public boolean isNull(long row) {
        checked(row);
        boolean isNull = !isValid(row);
        Reference.reachabilityFence(this);
        return isNull;
    }

    @Override
    public abstract Array slice(long from, long count);

    @Override
    public abstract Array slice(long from);

    @Override
    public abstract Array retain();

    /// The same rows, null also where `mask` is true or null. Values are shared wherever the layout allows.
    public abstract Array withNulls(BooleanArray mask);

    /// This array as the subclass that its type calls for, or else an error that names the type.
    public final <A extends Array> A as(Class<A> subclass) {
        if (!subclass.isInstance(this)) {
            if (type() instanceof ExtensionType extension && CanonicalArray.class.isAssignableFrom(subclass)) {
                // If the type is not canonical, this says why.
                var _ = extension.canonical();
            }
            throw new TypeException("an array of " + type() + " has the class "
                    + getClass().getSimpleName() + ", not " + subclass.getSimpleName());
        }
        return subclass.cast(this);
    }

    /// The row of the buffers at which this array starts.
    public final long offset() {
        return offset;
    }

    /// The validity bitmap, read-only, if there is one. It stays readable after this array closes.
    public final Optional<MemorySegment> validityBuffer() {
        return pinned(data -> Optional.ofNullable(data.validity()).map(Buffer::export));
    }

    /// The buffers after the validity bitmap, read-only. They stay readable after this array closes.
    public final List<MemorySegment> buffers() {
        return pinned(data -> data.buffers().stream().map(Buffer::export).toList());
    }

    /// The child arrays as they are stored, without this array's offset applied. They are lent.
    public final List<Array> children() {
        checkOpen();
        return content().children().stream().map(this::lend).toList();
    }

    @Override
    public final void validate(Validation level) {
        try (Scope scope = Scope.open()) {
            Validator.array(scope.pin(this), level);
        }
    }

    @Override
    public final void close() {
        release();
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        try (Scope scope = Scope.open()) {
            return other instanceof Array array
                    && Equality.same(Chunks.of(scope.pin(this)), Chunks.of(scope.pin(array)));
        }
    }

    @Override
    public final int hashCode() {
        return Long.hashCode(length());
    }

    @Override
    public final String toString() {
        return Previews.of(this);
    }

    /// The data, once this array is known to be open and to have this row. A read needs a reachability fence.
    final ArrayData checked(long row) {
        checkOpen();
        Bounds.checkRow(row, length);
        return content();
    }

    /// The data of a row that must have a value.
    final ArrayData present(long row) {
        ArrayData data = checked(row);
        if (!isValid(row)) {
            throw nullAt(row);
        }
        return data;
    }

    /// For types whose validity bitmap is not the whole story. Kept out of [#isNull], which loops must inline.
    final boolean isNullInside(long row) {
        boolean isNull = Nulls.isNull(checked(row), row);
        Reference.reachabilityFence(this);
        return isNull;
    }

    /// Whether the validity bit of a checked row is set.
    final boolean isValid(long row) {
        return validity == null || Bitmap.get(validity, offset + row);
    }

    // The stored value of a row that must have one. A method for all widths would compile too large to be inlined.

    final long longAt(long row) {
        present(row);
        long stored = firstBuffer.getLong(offset + row);
        Reference.reachabilityFence(this);
        return stored;
    }

    final int intAt(long row) {
        present(row);
        int stored = firstBuffer.getInt(offset + row);
        Reference.reachabilityFence(this);
        return stored;
    }

    final short shortAt(long row) {
        present(row);
        short stored = firstBuffer.getShort(offset + row);
        Reference.reachabilityFence(this);
        return stored;
    }

    final byte byteAt(long row) {
        present(row);
        byte stored = firstBuffer.getByte(offset + row);
        Reference.reachabilityFence(this);
        return stored;
    }

    final boolean bitAt(long row) {
        present(row);
        boolean stored = Bitmap.get(firstBuffer, offset + row);
        Reference.reachabilityFence(this);
        return stored;
    }

    final Array lend(ArrayData part) {
        return wrap(part, loan());
    }

    static SagittaException nullAt(long row) {
        return new ValueException("the value is null; ask isNull first, or use getObject").at("row " + row);
    }
}
