package dev.sagitta.compute.internal.time;

import dev.sagitta.compute.internal.cast.TextCasts;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.notation.PatternFormat;
import dev.sagitta.compute.internal.notation.PatternParser;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.type.DataType;
import dev.sagitta.type.StringType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.stream.Stream;

/// The functions on dates, times and timestamps.
public final class TimeDefinitions {
    private static final String STRINGS = "strings";

    private TimeDefinitions() {}

    public static List<Definition> all() {
        return Stream.of(
                        Fields.ofDays(),
                        Fields.ofWeeks(),
                        Fields.ofClocks(),
                        Rounding.all(),
                        Differences.all(),
                        Zoning.all(),
                        withPatterns())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Definition> withPatterns() {
        return List.of(
                Takes.CLOCKS
                        .define(
                                "strftime",
                                "Writes text in a format, on the clock of the zone.",
                                TimeDefinitions::writing)
                        .option("format", "%Y-%m-%dT%H:%M:%S")
                        .option("locale", "C"),
                Definition.elementWith("strptime", "Reads timestamps from text in a format.", Reading::new)
                        .takes(STRINGS, "strings")
                        .required("format", String.class)
                        .required("unit", Object.class)
                        .option("error_is_null", false));
    }

    private static Kernel writing(DataType type, Options options) {
        PatternFormat format = new PatternFormat(options.text("format"), options.text("locale"), type);
        return TextCasts.formatting(format::of, Types.string());
    }

    private record Reading(Options options) implements ElementFunction {
        @Override
        public Kernel kernel(List<Argument> arguments) {
            if (!(arguments.getFirst().type() instanceof StringType)) {
                throw Failures.wrongTypes(Argument.types(arguments), STRINGS);
            }
            PatternParser parser = new PatternParser(options.text("format"), unit(options.get("unit", Object.class)));
            return TextCasts.parsing(parser, parser.type(), options.flag("error_is_null"));
        }

        @Override
        public DataType typeOfNulls() {
            return Types.string();
        }

        private static TimeUnit unit(Object given) {
            for (TimeUnit unit : TimeUnit.values()) {
                if (unit.name().equalsIgnoreCase(given.toString())
                        || unit.symbol().equals(given)) {
                    return unit;
                }
            }
            throw new ArgumentException("it takes one of s, ms, us, ns, not \"" + given + '"').at("option unit");
        }
    }
}
