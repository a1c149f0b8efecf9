package dev.sagitta.compute.internal.function;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.Option;
import dev.sagitta.compute.internal.cast.Extensions;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.memory.Scope;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// The options of one call: each has the class that its [Parameter] declares.
public final class Options {
    private final List<Parameter> parameters;
    private final @Nullable Object[] values;
    private final Scope scope;

    /// Options by position come first, in the order of the parameters.
    Options(List<Parameter> parameters, List<@Nullable Object> byPosition, List<Option> byName, Scope scope) {
        this.scope = scope;
        this.parameters = parameters;
        this.values = new Object[parameters.size()];
        for (int i = 0; i < byPosition.size(); i++) {
            set(i, byPosition.get(i));
        }
        for (Option option : byName) {
            set(indexOf(option.name()), option.value());
        }
        for (int i = 0; i < values.length; i++) {
            if (values[i] == null && parameters.get(i).required()) {
                throw new ArgumentException(
                        "it needs the option " + parameters.get(i).name());
            }
            values[i] = values[i] == null ? parameters.get(i).otherwise() : values[i];
        }
    }

    /// Holds what a function prepares from its options, such as a hashed set. It stays open for as long as the function
    /// is in use: through one call, or for the life of a bound expression.
    public Scope scope() {
        return scope;
    }

    /// Null for an optional one that was not given.
    public @Nullable Object find(String name) {
        return values[indexOf(name)];
    }

    public <T> T get(String name, Class<T> type) {
        return type.cast(requireNonNull(find(name), name));
    }

    public long integer(String name) {
        return get(name, Long.class);
    }

    /// An integer that is refused outside these bounds, which are both allowed.
    public long integer(String name, long least, long greatest) {
        long value = integer(name);
        if (value < least || value > greatest) {
            String range = greatest == Long.MAX_VALUE ? "at least " + least : "from " + least + " to " + greatest;
            throw new ArgumentException("it must be " + range + ", not " + value).at("option " + name);
        }
        return value;
    }

    public double real(String name) {
        return get(name, Double.class);
    }

    public boolean flag(String name) {
        return get(name, Boolean.class);
    }

    public String text(String name) {
        return get(name, String.class);
    }

    /// A list whose elements are each converted as an option of this class is.
    public <T> List<T> list(String name, Class<T> element) {
        Parameter each = new Parameter(name, element, true, null);
        List<?> given = get(name, List.class);
        return given.stream().map(value -> element.cast(converted(each, value))).toList();
    }

    private void set(int index, @Nullable Object given) {
        if (values[index] != null) {
            throw new ArgumentException("the option " + parameters.get(index).name() + " is given twice");
        }
        values[index] = given == null ? null : Extensions.ofGiven(converted(parameters.get(index), given), scope);
    }

    private static Object converted(Parameter parameter, Object given) {
        try {
            return parameter.convert(given);
        } catch (SagittaException e) {
            throw e.at("option " + parameter.name());
        }
    }

    private int indexOf(String name) {
        for (int i = 0; i < parameters.size(); i++) {
            if (parameters.get(i).name().equals(name)) {
                return i;
            }
        }
        String names = parameters.stream().map(Parameter::name).collect(Collectors.joining(", "));
        throw new ArgumentException(
                "it has no option \"" + name + "\"; it has " + (parameters.isEmpty() ? "none" : names));
    }
}
