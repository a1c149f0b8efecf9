package dev.sagitta.compute.internal.compare;

import dev.sagitta.compute.internal.choose.Conditional;
import dev.sagitta.compute.internal.choose.RowExtreme;
import dev.sagitta.compute.internal.function.Definition;
import java.util.List;
import java.util.stream.Stream;

/// Comparisons, boolean logic, tests for nulls, and choices between values.
public final class LogicDefinitions {
    private static final String ALIKE = "values that have a common type";

    private LogicDefinitions() {}

    public static List<Definition> all() {
        return Stream.of(comparisons(), logic(), tests(), choices())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Definition> comparisons() {
        return Stream.of(
                        Definition.element(Comparison.EQUAL, "`left == right`; NaN is unequal to everything."),
                        Definition.element(Comparison.NOT_EQUAL, "`left != right`."),
                        Definition.element(Comparison.LESS, "`left < right`."),
                        Definition.element(Comparison.LESS_EQUAL, "`left <= right`."),
                        Definition.element(Comparison.GREATER, "`left > right`."),
                        Definition.element(Comparison.GREATER_EQUAL, "`left >= right`."))
                .map(function -> function.takes(Comparison.ACCEPTED, "left", "right"))
                .toList();
    }

    private static List<Definition> logic() {
        Stream<Definition> ofTwo = Stream.of(
                        Definition.element(Logic.AND, "`left & right`, or null if either is."),
                        Definition.element(Logic.OR, "`left | right`, or null if either is."),
                        Definition.element(Logic.XOR, "`left ^ right`."),
                        Definition.element(Logic.AND_NOT, "`left & !right`, or null if either is."),
                        Definition.element(Kleene.AND_KLEENE, "SQL's AND: false if either is false."),
                        Definition.element(Kleene.OR_KLEENE, "SQL's OR: true if either is true."),
                        Definition.element(Kleene.AND_NOT_KLEENE, "SQL's AND NOT."))
                .map(function -> function.takes(Logic.ACCEPTED, "left", "right"));
        return Stream.concat(
                        ofTwo,
                        Stream.of(Definition.element(Logic.INVERT, "`!values`.").takes(Logic.ACCEPTED)))
                .toList();
    }

    private static List<Definition> tests() {
        return List.of(
                Definition.elementWith(
                                "is_null",
                                "Whether each row is null.",
                                options -> NullTests.isNull(options.flag("nan_is_null")))
                        .option("nan_is_null", false),
                Definition.element("is_valid", "Whether each row is not null.", NullTests.IS_VALID),
                Definition.element("true_unless_null", "True, or null for a null.", NullTests.TRUE_UNLESS_NULL),
                Definition.element(FloatTest.IS_NAN, "Whether each value is NaN.")
                        .takes(FloatTest.ACCEPTED),
                Definition.element(FloatTest.IS_INF, "Whether each value is infinite.")
                        .takes(FloatTest.ACCEPTED),
                Definition.element(FloatTest.IS_FINITE, "Whether each value is neither infinite nor NaN.")
                        .takes(FloatTest.ACCEPTED));
    }

    private static List<Definition> choices() {
        return List.of(
                Definition.element(
                                Conditional.IF_ELSE,
                                "`left` where the condition is true, `right` where it is false, or else null.")
                        .takes("booleans, then " + ALIKE, "cond", "left", "right"),
                Definition.element(
                                Conditional.CASE_WHEN,
                                "The case of the first field that is true. One more case than fields is the default.")
                        .takes("a struct of booleans, then " + ALIKE, "cond", "cases..."),
                Definition.element(Conditional.CHOOSE, "The value of the argument that each index names, from 0.")
                        .takes("integers, then " + ALIKE, "indices", "values..."),
                Definition.element(Conditional.COALESCE, "The first value that is not null.")
                        .takes(ALIKE, "values..."),
                Definition.element(
                                "fill_null",
                                "The values, with `fill_value` in place of each null.",
                                Conditional.COALESCE)
                        .takes(ALIKE, "values", "fill_value"),
                extreme("min_element_wise", "least", Comparison.LESS),
                extreme("max_element_wise", "greatest", Comparison.GREATER));
    }

    private static Definition extreme(String name, String which, Comparison beats) {
        return Definition.elementWith(
                        name,
                        "The " + which + " value of each row. NaN counts only if there is nothing else.",
                        options -> new RowExtreme(beats, options.flag("skip_nulls")))
                .takes("ordered " + ALIKE, "values...")
                .option("skip_nulls", true);
    }
}
