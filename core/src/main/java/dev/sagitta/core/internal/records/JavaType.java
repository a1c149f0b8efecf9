package dev.sagitta.core.internal.records;

import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.values.JavaValues;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/// What a record component holds, with its type arguments worked out. [Introspection] makes these.
public sealed interface JavaType {
    /// The class that is declared.
    Class<?> type();

    /// One value, such as an `int`, a `String` or an `Instant`.
    record Leaf(Class<?> type) implements JavaType {
        Class<?> boxed() {
            return MethodType.methodType(type).wrap().returnType();
        }
    }

    /// An `Optional`, or one of its three kin for primitives.
    record Maybe(Class<?> type, JavaType value) implements JavaType {
        static @Nullable Object unwrap(@Nullable Object optional) {
            return switch (optional) {
                case Optional<?> any -> any.orElse(null);
                case OptionalInt number when number.isPresent() -> number.getAsInt();
                case OptionalLong number when number.isPresent() -> number.getAsLong();
                case OptionalDouble number when number.isPresent() -> number.getAsDouble();
                case null, default -> null;
            };
        }

        Object wrap(@Nullable Object held) {
            if (type == OptionalInt.class) {
                return held == null ? OptionalInt.empty() : OptionalInt.of((int) held);
            }
            if (type == OptionalLong.class) {
                return held == null ? OptionalLong.empty() : OptionalLong.of((long) held);
            }
            if (type == OptionalDouble.class) {
                return held == null ? OptionalDouble.empty() : OptionalDouble.of((double) held);
            }
            return Optional.ofNullable(held);
        }
    }

    /// A collection, or an array other than `byte[]`.
    record Sequence(Class<?> type, JavaType element) implements JavaType {
        static Iterable<?> elements(Object sequence) {
            return sequence instanceof Iterable<?> iterable ? iterable : JavaValues.elements(sequence);
        }
    }

    record Mapping(Class<?> type, JavaType key, JavaType value) implements JavaType {}

    /// A record.
    ///
    /// @param factory makes one from a [RecordReader]
    record Struct(Class<?> type, List<Component> components, MethodHandle factory) implements JavaType {}

    /// A component of a record.
    ///
    /// @param boxing takes the record as an `Object`, and gives an `Object`
    /// @param widening the same, but gives an integer as a `long` and a float as a `double`
    record Component(String name, JavaType type, MethodHandle boxing, MethodHandle widening) {
        @Nullable
        Object get(Object record) {
            try {
                return boxing.invokeExact(record);
            } catch (Throwable e) {
                throw failure(e);
            }
        }

        long getLong(Object record) {
            try {
                return (long) widening.invokeExact(record);
            } catch (Throwable e) {
                throw failure(e);
            }
        }

        double getDouble(Object record) {
            try {
                return (double) widening.invokeExact(record);
            } catch (Throwable e) {
                throw failure(e);
            }
        }

        private RuntimeException failure(Throwable e) {
            if (e instanceof Error error) {
                throw error;
            }
            return new SagittaException("the accessor " + name + "() threw " + e, e);
        }
    }
}
