package dev.sagitta.compute.internal.elementwise;

import dev.sagitta.array.Array;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.values.JavaTypes;
import dev.sagitta.core.internal.values.Numbers;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/// Gives a Java value the type of the column beside it, so that `add(int8s, 1)` stays int8 and needs no conversion.
public final class Literals {
    private Literals() {}

    /// The type to try for a literal, or null if it keeps its own: `2.0` never becomes an integer, nor `2` a date.
    public static @Nullable DataType typeBeside(Object literal, DataType column) {
        if (literal instanceof Duration) {
            return Types.duration(Objects.requireNonNullElse(Promotion.unitOf(column), TimeUnit.SECOND));
        }
        if (!(literal instanceof Number number)) {
            return column;
        }
        boolean whole = Numbers.isPrimitiveInteger(number) || number instanceof BigInteger;
        return switch (column) {
            case IntType _ when whole -> column;
            case FloatType _ when !vanishesIn(column, number) -> column;
            case DecimalType _ when whole -> JavaTypes.of(Numbers.toDecimal(number));
            default -> null;
        };
    }

    /// Whether a number that is not zero would be rounded to zero.
    public static boolean vanishesIn(DataType type, Number number) {
        double value = number.doubleValue();
        return type instanceof FloatType(int bits)
                && value != 0
                && Floats.fromBits(Floats.toBits(value, bits / Byte.SIZE), bits / Byte.SIZE) == 0;
    }

    /// Java values as an array: of the type `beside` if they all fit it, or else of the first one's own type.
    public static Array toArray(Collection<?> literals, @Nullable DataType beside) {
        Object first = literals.stream().filter(Objects::nonNull).findFirst().orElse(null);
        if (first == null) {
            return Array.nulls(beside == null ? Types.nulls() : beside, literals.size());
        }
        return inTypeOrOwn(literals, beside == null ? null : typeBeside(first, beside), first);
    }

    static Array toConstant(Object literal, @Nullable DataType preferred) {
        return inTypeOrOwn(List.of(literal), preferred, literal);
    }

    private static Array inTypeOrOwn(Collection<?> literals, @Nullable DataType preferred, Object first) {
        if (first instanceof String && Types.uuid().equals(preferred)) {
            // As text it would be compared by its bytes, and silently equal nothing.
            return Array.from(
                    Types.uuid(), literals.stream().map(Literals::asUuid).toList());
        }
        if (preferred != null) {
            try {
                return Array.from(preferred, literals);
            } catch (TypeException | ValueException _) {
                // Then it keeps its own type, and the function promotes both or refuses.
            }
        }
        return Array.from(JavaTypes.of(first), literals);
    }

    private static @Nullable Object asUuid(@Nullable Object literal) {
        try {
            return literal instanceof String text ? UUID.fromString(text) : literal;
        } catch (IllegalArgumentException _) {
            throw new ValueException("\"" + literal + "\" is not a UUID");
        }
    }
}
