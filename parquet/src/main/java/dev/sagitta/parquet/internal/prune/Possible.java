package dev.sagitta.parquet.internal.prune;

import dev.sagitta.array.Column;
import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Expressions;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Finds the units, which are rows or row groups, in which a condition may give some answer. In doubt, it may.
final class Possible {
    /// More values of `is_in` would take longer to try than to read.
    private static final int MOST_VALUES = 256;

    private static final int MOST_DEPTH = 200;

    private final int units;
    private final Function<String, @Nullable Zones> source;
    private final Map<String, Optional<Zones>> known = new HashMap<>();

    private Possible(int units, Function<String, @Nullable Zones> source) {
        this.units = units;
        this.source = source;
    }

    /// Where all the conditions may be true.
    static BitSet units(int count, List<Expression> conditions, Function<String, @Nullable Zones> source) {
        Possible possible = new Possible(count, source);
        BitSet units = possible.all();
        conditions.forEach(condition -> units.and(possible.giving(true, condition, 0)));
        return units;
    }

    private BitSet giving(boolean answer, @Nullable Object condition, int depth) {
        return switch (condition) {
            case Expression.Named named -> giving(answer, named.expression(), depth);
            case Expression.Column column -> on(column, zones -> zones.equalTo(true, answer));
            case Expression.Call call
            when depth < MOST_DEPTH -> call(answer, call.function(), call.arguments(), depth + 1);
            case null, default -> all();
        };
    }

    private BitSet call(boolean answer, String function, List<@Nullable Object> arguments, int depth) {
        Object first = arguments.isEmpty() ? null : arguments.getFirst();
        Object last = arguments.isEmpty() ? null : arguments.getLast();
        return switch (function + "/" + arguments.size()) {
            case "invert/1" -> giving(!answer, first, depth);
            case "and/2", "and_kleene/2", "or/2", "or_kleene/2" -> {
                BitSet units = giving(answer, first, depth);
                if (function.startsWith("and") == answer) {
                    units.and(giving(answer, last, depth));
                } else {
                    units.or(giving(answer, last, depth));
                }
                yield units;
            }
            case "is_null/1", "is_valid/1" ->
                on(first, zones -> function.equals("is_null") == answer ? zones.withNulls() : zones.withValues());
            case "equal/2", "not_equal/2" -> {
                boolean equal = function.equals("equal") == answer;
                yield isConstant(last)
                        ? on(first, zones -> zones.equalTo(last, equal))
                        : isConstant(first) ? on(last, zones -> zones.equalTo(first, equal)) : all();
            }
            case "less/2", "less_equal/2", "greater/2", "greater_equal/2" ->
                isConstant(last)
                        ? on(first, zones -> zones.ordered(bound -> Expressions.call(function, bound, last), answer))
                        : isConstant(first)
                                ? on(
                                        last,
                                        zones -> zones.ordered(
                                                bound -> Expressions.call(function, first, bound), answer))
                                : all();
            case "is_in/2" ->
                answer && last instanceof Collection<?> values && values.size() <= MOST_VALUES
                        ? on(first, zones -> zones.anyOf(values))
                        : all();
            default -> all();
        };
    }

    private BitSet on(@Nullable Object operand, Function<Zones, BitSet> test) {
        if (!(operand instanceof Expression.Column(String name))) {
            return all();
        }
        return known.computeIfAbsent(name, _ -> Optional.ofNullable(source.apply(name)))
                .map(zones -> zones.toUnits(test.apply(zones), units))
                .orElseGet(this::all);
    }

    private static boolean isConstant(@Nullable Object operand) {
        return switch (operand) {
            case Expression.Call call ->
                call.function().equals("cast") && isConstant(call.arguments().getFirst());
            case Expression expression -> expression instanceof Expression.Literal;
            case null -> false;
            default -> !(operand instanceof Column);
        };
    }

    private BitSet all() {
        BitSet all = new BitSet(units);
        all.set(0, units);
        return all;
    }
}
