package dev.sagitta.array;

import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.core.internal.values.JavaTypes;
import dev.sagitta.core.internal.values.JavaValues;
import dev.sagitta.core.internal.values.Numbers;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.Types;
import java.util.Collections;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// One value with its type, or a typed null. It lives on the heap, so there is nothing to close.
///
/// ```java
/// long total = Compute.sum(quantities).asLong();
/// ```
public final class Scalar implements Datum {
    private final DataType type;
    private final @Nullable Object value;

    Scalar(DataType type, @Nullable Object value) {
        this.type = type;
        this.value = value;
    }

    /// A value in the type that suits its class: int32 for an `Integer`, string for a `String`, and so on.
    public static Scalar of(Object value) {
        DataType type = JavaTypes.of(value);
        boolean isPrimitive = type instanceof IntType || type instanceof FloatType || type instanceof BooleanType;
        return isPrimitive ? new Scalar(type, value) : of(type, value);
    }

    /// A value converted as [ArrayBuilder#append] does.
    public static Scalar of(DataType type, @Nullable Object value) {
        try (Array one = Array.from(type, Collections.singletonList(value))) {
            return one.getScalar(0);
        }
    }

    @Override
    public DataType type() {
        return type;
    }

    public boolean isNull() {
        return value == null;
    }

    /// The value as an array's `getObject` gives it.
    public @Nullable Object value() {
        return value;
    }

    /// The value, which must not be null, as an object of this class.
    public <T> T as(Class<T> javaClass) {
        if (value == null) {
            throw new ValueException("the " + type + " value is null; ask isNull first");
        }
        if (!javaClass.isInstance(value)) {
            throw new TypeException("a value of " + type + " has the class "
                    + value.getClass().getSimpleName() + ", not " + javaClass.getSimpleName());
        }
        return javaClass.cast(value);
    }

    /// A number that is exactly a `long`.
    public long asLong() {
        return Numbers.toInteger(as(Number.class), Types.int64());
    }

    /// The nearest double to a number.
    public double asDouble() {
        return as(Number.class).doubleValue();
    }

    /// An array of this one value.
    public Array toArray() {
        return Array.from(type, Collections.singletonList(value));
    }

    @Override
    public void close() {}

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Scalar scalar
                && type.matches(scalar.type)
                && Objects.equals(JavaValues.snapshot(value), JavaValues.snapshot(scalar.value));
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(JavaValues.snapshot(value));
    }

    @Override
    public String toString() {
        return Previews.of(this);
    }
}
