package dev.sagitta.compute.internal.function;

import dev.sagitta.compute.internal.elementwise.Driver;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.memory.Scope;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// One function as the registry, the calls by name, expressions and the reference all see it.
///
/// ```java
/// Definition.elementWith("utf8_lpad", "Pads on the left.", options -> new Pad(options.integer("width")))
///         .takes("strings", "strings")
///         .required("width", Long.class)
///         .option("padding", " ");
/// ```
///
/// @param arguments their names; the last one repeats if it ends with three dots
/// @param accepts the types of the arguments, in words
/// @param element how an expression runs it piece by piece, or null if it needs whole columns
public record Definition(
        String name,
        String summary,
        Kind kind,
        List<String> arguments,
        String accepts,
        List<Parameter> parameters,
        Body body,
        @Nullable Function<Options, ElementFunction> element) {

    /// The shape of the result.
    public enum Kind {
        /// That of the first column among the arguments, or a scalar if there is none.
        ELEMENT,
        /// A chunked array if the first argument is in chunks, or else an array.
        COLUMN,
        ARRAY,
        /// A scalar, which the body gives as one row.
        AGGREGATE
    }

    @FunctionalInterface
    public interface Body {
        /// The result in memory that the call's scope holds.
        Chunks apply(Call call);
    }

    public static Definition element(String name, String summary, ElementFunction function) {
        return elementWith(name, summary, _ -> function);
    }

    /// Named after its constant.
    public static <F extends Enum<F> & ElementFunction> Definition element(F function, String summary) {
        return element(function.name().toLowerCase(Locale.ROOT), summary, function);
    }

    public static Definition elementWith(String name, String summary, Function<Options, ElementFunction> function) {
        Body body = call -> Driver.run(function.apply(call.options()), call.arguments(), call.scope());
        return new Definition(name, summary, Kind.ELEMENT, List.of("values"), "any type", List.of(), body, function);
    }

    public static Definition of(Kind kind, String name, String summary, Body body) {
        return new Definition(name, summary, kind, List.of("values"), "any type", List.of(), body, null);
    }

    /// Says which types it takes and, unless there is just `values`, what its arguments are called.
    public Definition takes(String types, String... names) {
        return new Definition(
                name, summary, kind, names.length == 0 ? arguments : List.of(names), types, parameters, body, element);
    }

    public Definition withoutArguments() {
        return new Definition(name, summary, kind, List.of(), "nothing", parameters, body, element);
    }

    /// An element function that has a better way with whole columns. Expressions still go piece by piece.
    public Definition withBody(Body whole) {
        return new Definition(name, summary, kind, arguments, accepts, parameters, whole, element);
    }

    /// An option with a default, whose class is the option's. Integers are `Long`, and other numbers `Double`.
    public Definition option(String option, Object otherwise) {
        Class<?> type = otherwise instanceof Enum<?> choice ? choice.getDeclaringClass() : otherwise.getClass();
        return with(new Parameter(option, otherwise instanceof List ? List.class : type, false, otherwise));
    }

    public Definition required(String option, Class<?> type) {
        return with(new Parameter(option, type, true, null));
    }

    /// An option that is null unless it is given.
    public Definition optional(String option, Class<?> type) {
        return with(new Parameter(option, type, false, null));
    }

    /// The result for these arguments and options, for one function that builds on another.
    public Chunks run(List<@Nullable Object> given, Scope scope) {
        return body.apply(Call.of(this, given, scope));
    }

    public boolean isVariadic() {
        return !arguments.isEmpty() && arguments.getLast().endsWith("...");
    }

    /// The call as it is written, with each option's default.
    public String signature() {
        return Stream.concat(arguments.stream(), parameters.stream().map(Parameter::toString))
                .collect(Collectors.joining(", ", name + "(", ")"));
    }

    private Definition with(Parameter parameter) {
        List<Parameter> all =
                Stream.concat(parameters.stream(), Stream.of(parameter)).toList();
        return new Definition(name, summary, kind, arguments, accepts, all, body, element);
    }
}
