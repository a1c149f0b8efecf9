package dev.sagitta.compute.internal.function;

import dev.sagitta.array.Column;
import dev.sagitta.array.Scalar;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.values.Numbers;
import dev.sagitta.type.IntType;
import dev.sagitta.type.Types;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// One option of a function.
public record Parameter(
        String name,
        Class<?> type,
        boolean required,
        @Nullable Object otherwise) {

    /// What a user gave, as this option's class. A choice may be given by its name, and a list by its one element.
    Object convert(Object given) {
        Object value = given instanceof Scalar scalar && !type.isInstance(given) ? scalar.value() : given;
        if (type == Long.class && value instanceof Number number) {
            return Numbers.toInteger(number, Types.int64());
        }
        if (type == Double.class && value instanceof Number number) {
            return number.doubleValue();
        }
        if (type == String.class && (value instanceof CharSequence || value instanceof Character)) {
            return value.toString();
        }
        if (type == List.class && value != null && !(value instanceof List)) {
            return value instanceof Collection<?> many ? List.copyOf(many) : List.of(value);
        }
        for (Object choice : choices()) {
            if (value instanceof String text && text.equalsIgnoreCase(((Enum<?>) choice).name())) {
                return choice;
            }
        }
        if (value == null || !type.isInstance(value)) {
            throw new ArgumentException("it takes " + wanted() + ", not " + shown(given));
        }
        return value;
    }

    /// The values of an option that is a choice, in the spelling that users write.
    public List<String> choiceNames() {
        return choices().stream().map(Parameter::shown).toList();
    }

    @Override
    public String toString() {
        return required ? name : name + "=" + shown(otherwise);
    }

    private List<?> choices() {
        return type.isEnum() ? List.of(type.getEnumConstants()) : List.of();
    }

    private String wanted() {
        if (type.isEnum()) {
            return "one of " + String.join(", ", choiceNames());
        }
        if (type == Long.class || type == IntType.class) {
            return type == Long.class ? "an integer" : "an integer type";
        }
        return type == Double.class ? "a number" : "a " + type.getSimpleName();
    }

    private static String shown(@Nullable Object value) {
        return switch (value) {
            case String text -> '"' + text + '"';
            case Enum<?> choice -> choice.name().toLowerCase(Locale.ROOT);
            case Column _ -> "a column";
            case null, default -> String.valueOf(value);
        };
    }
}
