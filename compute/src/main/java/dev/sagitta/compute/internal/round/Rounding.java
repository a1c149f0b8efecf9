package dev.sagitta.compute.internal.round;

import dev.sagitta.compute.RoundMode;
import dev.sagitta.compute.internal.cast.Widening;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.values.Numbers;
import dev.sagitta.type.DataType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The functions that round. The result has the type of the values.
public final class Rounding {
    private static final String ACCEPTED = "numbers";

    private Rounding() {}

    public static List<Definition> definitions() {
        return List.of(
                Definition.elementWith(
                                "round",
                                "Each value with `ndigits` after the point; -2 rounds to hundreds.",
                                options -> toDigits(options.integer("ndigits"), rule(options)))
                        .takes(ACCEPTED)
                        .option("ndigits", 0L)
                        .option("round_mode", RoundMode.HALF_TO_EVEN),
                Definition.elementWith(
                                "round_binary",
                                "As `round`, with digits for each row.",
                                options -> new ByRow(rule(options)))
                        .takes(ByRow.ACCEPTED, "values", "ndigits")
                        .option("round_mode", RoundMode.HALF_TO_EVEN),
                Definition.elementWith(
                                "round_to_multiple",
                                "Each value as a multiple of a positive number.",
                                options -> toMultiple(
                                        options.find("multiple") instanceof Number given ? given : 1, rule(options)))
                        .takes(ACCEPTED)
                        .optional("multiple", Number.class)
                        .option("round_mode", RoundMode.HALF_TO_EVEN),
                whole("floor", "The next whole number down.", RoundMode.DOWN),
                whole("ceil", "The next whole number up.", RoundMode.UP),
                whole("trunc", "The next whole number toward zero.", RoundMode.TOWARDS_ZERO));
    }

    private static Definition whole(String name, String summary, RoundMode mode) {
        return Definition.element(name, summary, toDigits(0, Rule.of(mode))).takes(ACCEPTED);
    }

    private static Rule rule(Options options) {
        return Rule.of(options.get("round_mode", RoundMode.class));
    }

    private static ElementFunction toDigits(long digits, Rule rule) {
        return arguments -> {
            DataType type = number(arguments);
            return type instanceof FloatType real
                    ? FloatRounding.toDigits(real, digits, rule)
                    : ExactRounding.toDigits(type, digits, rule);
        };
    }

    private static ElementFunction toMultiple(Number multiple, Rule rule) {
        if (!(multiple.doubleValue() > 0) || Double.isInfinite(multiple.doubleValue())) {
            throw new ArgumentException("it must be positive and finite, not " + multiple).at("option multiple");
        }
        return arguments -> {
            DataType type = number(arguments);
            return type instanceof FloatType real
                    ? FloatRounding.toMultiple(real, multiple.doubleValue(), rule)
                    : ExactRounding.toMultiple(type, Numbers.toDecimal(multiple), rule);
        };
    }

    private static DataType number(List<ElementFunction.Argument> arguments) {
        DataType type = arguments.getFirst().type();
        if (!Promotion.isNumber(type)) {
            throw Failures.wrongTypes(List.of(type), ACCEPTED);
        }
        return type;
    }

    private record ByRow(Rule rule) implements ElementFunction {
        static final String ACCEPTED = "numbers, then integers";

        @Override
        public Kernel kernel(List<Argument> arguments) {
            DataType type = arguments.get(0).type();
            if (!Promotion.isNumber(type) || !(arguments.get(1).type() instanceof IntType digits)) {
                throw Failures.wrongTypes(Argument.types(arguments), ACCEPTED);
            }
            return (type instanceof FloatType real ? FloatRounding.byRow(real, rule) : ExactRounding.byRow(type, rule))
                    .after(null, Widening.ofNumber(digits, Types.int64()));
        }

        @Override
        public DataType typeBeside(int index, List<@Nullable DataType> types) {
            return Types.int64();
        }
    }
}
