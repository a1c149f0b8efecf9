package dev.sagitta.query.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Expressions;
import dev.sagitta.compute.internal.cast.Extensions;
import dev.sagitta.compute.internal.expression.Evaluation;
import dev.sagitta.compute.internal.expression.Prepared;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.query.internal.run.Run;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Schema;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Expressions as a query uses them.
final class Formulas {
    private Formulas() {}

    /// Refuses a wrong name or type.
    static List<DataType> types(List<Expression> expressions, Schema schema) {
        try (Scope scratch = Scope.open()) {
            return Evaluation.prepare(expressions, schema, scratch).types();
        }
    }

    static void requireCondition(Expression condition, Schema schema) {
        DataType type = Decoding.valueType(
                Extensions.valueType(types(List.of(condition), schema).getFirst()));
        if (!(type instanceof BooleanType)) {
            throw new TypeException("a condition must give booleans, but " + condition + " gives " + type);
        }
    }

    /// For one run. A failure names the value but not its row, whose number means nothing inside a query.
    static Prepared prepare(List<Expression> expressions, Schema schema, Run run) {
        Prepared prepared = Evaluation.prepare(expressions, schema, run.scope());
        return new Prepared(prepared.types(), (rows, scope) -> {
            try {
                return prepared.apply(rows, scope);
            } catch (ValueException e) {
                throw new ValueException(e.getMessage().replaceFirst(", row \\d+([,:])", "$1"));
            }
        });
    }

    /// The expression without the names that were given to it.
    static Expression bare(Expression expression) {
        return expression instanceof Expression.Named named ? bare(named.expression()) : expression;
    }

    /// A copy in which each part that `replacement` knows is replaced. Parts that were shared still are.
    static Expression rewrite(Expression expression, Function<Expression, @Nullable Expression> replacement) {
        return rewrite(expression, replacement, new IdentityHashMap<>());
    }

    /// The parts that must all be true for the condition to be.
    static List<Expression> conjuncts(Expression condition) {
        return bare(condition) instanceof Expression.Call call
                        && call.function().equals("and_kleene")
                        && call.arguments().stream().allMatch(Expression.class::isInstance)
                ? call.arguments().stream()
                        .flatMap(part -> conjuncts((Expression) requireNonNull(part)).stream())
                        .toList()
                : List.of(condition);
    }

    /// Such as `total = multiply(price, quantity)`.
    static String describe(Expression expression) {
        String written = bare(expression).toString();
        return written.equals(expression.name()) ? written : expression.name() + " = " + written;
    }

    static String describe(List<Expression> expressions) {
        return expressions.isEmpty()
                ? "no columns"
                : expressions.stream().map(Formulas::describe).collect(Collectors.joining(", "));
    }

    private static Expression rewrite(
            Expression expression,
            Function<Expression, @Nullable Expression> replacement,
            IdentityHashMap<Expression, Expression> done) {
        Expression result = done.get(expression);
        if (result == null && (result = replacement.apply(expression)) == null) {
            result = switch (expression) {
                case Expression.Named named -> rewrite(named.expression(), replacement, done);
                case Expression.Call call -> {
                    List<@Nullable Object> arguments = new ArrayList<>(call.arguments());
                    arguments.replaceAll(
                            each -> each instanceof Expression part ? rewrite(part, replacement, done) : each);
                    yield Expressions.call(call.function(), arguments.toArray());
                }
                default -> expression;
            };
        }
        done.put(expression, result);
        return result;
    }
}
