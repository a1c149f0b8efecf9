package dev.sagitta.array;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.ClosedException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.check.Validator;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.GrowingBuffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.BinaryKind;
import dev.sagitta.type.BinaryType;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.Field;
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
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Makes an array one value at a time. For one thread at a time.
///
/// ```java
/// var points = ArrayBuilder.of(Types.list(Types.float64()));
/// points.append(List.of(1.5, 2.5)).appendNull().append(new double[] {3, 4});
/// Array array = points.build();
/// ```
///
/// A value that does not fit the type is an error, which leaves the builder as it was.
public abstract sealed class ArrayBuilder<A extends Array> implements AutoCloseable
        permits NullBuilder,
                BooleanBuilder,
                FixedWidthBuilder,
                BytesBuilder,
                ViewBuilder,
                ListBuilder,
                StructBuilder,
                UnionBuilder,
                DictionaryBuilder,
                RunEndBuilder,
                ExtensionBuilder {
    final DataType type;
    final ClearedBits validity = new ClearedBits();
    long length;

    private final List<GrowingBuffer> buffers = new ArrayList<>(2);
    private final List<ArrayBuilder<?>> children = new ArrayList<>(0);
    private @Nullable Field place;
    private boolean closed;

    ArrayBuilder(DataType type) {
        this.type = type;
    }

    /// A builder for any type. [#asIntegers] and its like give the methods that need no boxing.
    public static ArrayBuilder<?> of(DataType type) {
        return switch (type) {
            case NullType _ -> new NullBuilder();
            case BooleanType _ -> new BooleanBuilder();
            case IntType _, DateType _, TimeType _, TimestampType _, DurationType _ -> new IntegerBuilder<>(type);
            case FloatType real -> new FloatBuilder<>(real);
            case DecimalType _, IntervalType _, FixedSizeBinaryType _ -> new FixedBytesBuilder(type);
            case BinaryType(BinaryKind kind) when kind == BinaryKind.VIEW -> new ViewBuilder(type);
            case StringType(BinaryKind kind) when kind == BinaryKind.VIEW -> new ViewBuilder(type);
            case BinaryType _, StringType _ -> new BytesBuilder<>(type);
            case ListType _, FixedSizeListType _, MapType _ -> new ListBuilder<>(type);
            case StructType struct -> new StructBuilder(struct);
            case UnionType union -> new UnionBuilder(union);
            case DictionaryType dictionary -> new DictionaryBuilder(dictionary);
            case RunEndType runs -> new RunEndBuilder(runs);
            case ExtensionType extension -> new ExtensionBuilder(extension);
        };
    }

    public final DataType type() {
        return type;
    }

    /// The rows appended since the last [#build].
    public final long length() {
        return length;
    }

    /// Appends a null, or any Java value that the type holds without loss.
    ///
    /// | Type | Takes |
    /// |---|---|
    /// | integer, decimal | any `Number` that fits exactly |
    /// | float | any `Number`, rounded to the nearest; a whole number must be exact |
    /// | date, time, duration | `LocalDate`, `LocalTime`, `Duration`, or the stored count |
    /// | timestamp | `LocalDateTime`, with a zone `Instant`, `ZonedDateTime`, `OffsetDateTime`, or the count |
    /// | interval | [Interval], `Period` |
    /// | string | `CharSequence`, `Character`, an enum constant |
    /// | binary | `byte[]`, `ByteBuffer`, `MemorySegment` |
    /// | list | `Iterable`, a Java array |
    /// | struct | `Map` by name, `List` or `Object[]` by position |
    /// | map | `Map`, `Iterable` of `Map.Entry` |
    /// | union | what one of its fields takes |
    /// | dictionary, run-end | what its values take |
    /// | extension | what its storage takes, or `UUID`, `Boolean`, [Tensor], `OffsetDateTime` |
    public final ArrayBuilder<A> append(@Nullable Object value) {
        checkOpen();
        long row = length;
        try {
            if (value != null) {
                write(value);
            } else if (takesNull()) {
                writeNull();
            } else {
                throw new ValueException("a null, though the field is declared not null");
            }
        } catch (RuntimeException e) {
            truncate(row);
            throw e instanceof SagittaException failure
                    ? failure.at(place == null ? "row " + row : Validator.place("field", place))
                    : e;
        }
        length = row + 1;
        return this;
    }

    public final ArrayBuilder<A> appendNull() {
        return append(null);
    }

    /// Appends each value. If one does not fit, none is appended.
    public final ArrayBuilder<A> appendAll(Iterable<? extends @Nullable Object> values) {
        allOrNothing(() -> values.forEach(this::append));
        return this;
    }

    /// The array of what was appended, which is yours. The builder is then empty, and can be used again.
    @SuppressWarnings("unchecked")
    public final A build() {
        checkOpen();
        if (place != null) {
            throw new ArgumentException("this builder is part of another; build that one");
        }
        prepare();
        try (Scope scope = Scope.open()) {
            return (A) Array.own(finishAndReset(scope));
        }
    }

    /// This builder, if its type is an integer, date, time, timestamp or duration.
    public final IntegerBuilder<?> asIntegers() {
        return as(IntegerBuilder.class, "integers");
    }

    /// This builder, if its type is a float.
    public final FloatBuilder<?> asFloats() {
        return as(FloatBuilder.class, "floats");
    }

    /// This builder, if its type is boolean.
    public final BooleanBuilder asBooleans() {
        return as(BooleanBuilder.class, "booleans");
    }

    /// This builder, if its type is a list or a map.
    public final ListBuilder<?> asLists() {
        return as(ListBuilder.class, "lists");
    }

    /// This builder, if its type is a struct.
    public final StructBuilder asStructs() {
        return as(StructBuilder.class, "structs");
    }

    /// This builder, if its type is a union.
    public final UnionBuilder asUnions() {
        return as(UnionBuilder.class, "unions");
    }

    /// Drops what was appended and not built. A builder that is part of another ignores this.
    @Override
    public final void close() {
        if (place == null) {
            discard();
        }
    }

    /// Stores one value as row `length`, without counting it.
    abstract void write(Object value);

    /// Stores the least that row `length` needs, without counting it.
    abstract void writeEmpty();

    /// Forgets whatever belongs to rows from `rows` on, a half-written one included.
    abstract void cut(long rows);

    void writeNull() {
        writeEmpty();
        validity.put(length, false);
    }

    /// Appends a Java array, one element at a time unless a subclass knows better.
    void appendElements(Object javaArray) {
        for (int i = 0, count = java.lang.reflect.Array.getLength(javaArray); i < count; i++) {
            append(java.lang.reflect.Array.get(javaArray, i));
        }
    }

    /// Does all that can fail before [#finish], which empties the builder part by part.
    void prepare() {
        if (!validity.isAllSet()) {
            validity.reserve(length);
        }
        children.forEach(ArrayBuilder::prepare);
    }

    /// False for a type whose nulls would have to be those of a child that is declared not null.
    boolean canHoldNull() {
        return true;
    }

    final boolean takesNull() {
        return (place == null || place.nullable()) && canHoldNull();
    }

    ArrayData finish(Scope scope) {
        Buffer bitmap = validity.isAllSet() ? null : validity.finish(length, scope);
        return ArrayData.of(
                type,
                length,
                bitmap,
                buffers.stream().map(buffer -> buffer.finish(scope)).toList(),
                children.stream().map(child -> child.finishAndReset(scope)).toList());
    }

    final ArrayData finishAndReset(Scope scope) {
        ArrayData data = finish(scope);
        length = 0;
        return data;
    }

    /// Fills a row that a parent does not use: with a null where that is allowed.
    final void appendFiller() {
        if (takesNull()) {
            writeNull();
        } else {
            writeEmpty();
        }
        length++;
    }

    final void truncate(long rows) {
        cut(rows);
        validity.truncate(rows);
        length = rows;
    }

    final void allOrNothing(Runnable appends) {
        long before = length;
        try {
            appends.run();
        } catch (RuntimeException e) {
            if (!closed) {
                truncate(before);
            }
            throw e;
        }
    }

    /// The next of the layout's buffers.
    final GrowingBuffer addBuffer() {
        buffers.add(new GrowingBuffer());
        return buffers.getLast();
    }

    /// The builder of the next child.
    final ArrayBuilder<?> addChild(Field field) {
        ArrayBuilder<?> child = of(field.type());
        child.place = field;
        children.add(child);
        return child;
    }

    final void checkOpen() {
        if (closed) {
            throw new ClosedException("this builder is closed");
        }
    }

    void discard() {
        closed = true;
        validity.close();
        buffers.forEach(GrowingBuffer::close);
        children.forEach(ArrayBuilder::discard);
    }

    private <B> B as(Class<B> subclass, String values) {
        if (!subclass.isInstance(this)) {
            throw new TypeException("this is a builder of " + type + ", not of " + values);
        }
        return subclass.cast(this);
    }
}
