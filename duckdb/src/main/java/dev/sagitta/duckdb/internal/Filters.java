package dev.sagitta.duckdb.internal;

import dev.sagitta.adbc.internal.Foreign;
import dev.sagitta.adbc.internal.Resources;
import dev.sagitta.array.Scalar;
import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Expressions;
import dev.sagitta.core.ValueException;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.Field;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StringType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.Types;
import dev.sagitta.type.UnionType;
import java.lang.foreign.Arena;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// Translates DuckDB's conditions into expressions that keep at least the same rows, where it can.
///
/// @param scanned the columns that the conditions refer to
record Filters(Api api, Schema scanned) {
    // DuckDB's kinds of expression.
    private static final int IS_NULL = 14;
    private static final int IS_NOT_NULL = 15;
    private static final int EQUAL = 25;
    private static final int NOT_EQUAL = 26;
    private static final int LESS = 27;
    private static final int GREATER = 28;
    private static final int AT_MOST = 29;
    private static final int AT_LEAST = 30;
    private static final int IN = 35;
    private static final int BETWEEN = 38;
    private static final int AND = 50;
    private static final int OR = 51;
    private static final int CONSTANT = 75;
    private static final int COLUMN = 228;
    private static final int NUMBER_BYTES = 64;

    /// Null for a condition that has no counterpart.
    @Nullable
    Expression translate(long condition) {
        int kind = kind(condition);
        List<Long> operands = LongStream.range(0, api.get("expression_get_child_count", condition))
                .mapToObj(index -> api.get("expression_get_child", condition, index))
                .toList();
        if (kind == AND || kind == OR) {
            return joined(operands, kind == AND ? Expression::and : Expression::or);
        }
        if (operands.isEmpty() || kind(operands.getFirst()) != COLUMN) {
            return null;
        }
        Field field = scanned.field((int) api.get("expression_column_ref_get_index", operands.getFirst()));
        List<Object> constants = new ArrayList<>();
        for (long operand : operands.subList(1, operands.size())) {
            Object constant = constant(operand, field.type());
            if (constant == null) {
                return null;
            }
            constants.add(constant);
        }
        return test(kind, field, constants);
    }

    private @Nullable Expression joined(List<Long> conditions, BinaryOperator<Expression> join) {
        Expression all = null;
        for (long condition : conditions) {
            Expression next = translate(condition);
            if (next == null) {
                return null;
            }
            all = all == null ? next : join.apply(all, next);
        }
        return all;
    }

    private static @Nullable Expression test(int kind, Field field, List<Object> constants) {
        Expression column = Expressions.col(field.name());
        // In DuckDB, NaN is greater than every number.
        boolean mayBeNan = field.type() instanceof FloatType;
        return switch (kind) {
            case IS_NULL -> field.type() instanceof UnionType ? null : column.isNull();
            case IS_NOT_NULL -> field.type() instanceof UnionType ? null : column.isNotNull();
            case EQUAL -> column.eq(constants.getFirst());
            case NOT_EQUAL -> column.ne(constants.getFirst());
            case LESS -> column.lt(constants.getFirst());
            case AT_MOST -> column.le(constants.getFirst());
            case GREATER -> mayBeNan ? column.le(constants.getFirst()).not() : column.gt(constants.getFirst());
            case AT_LEAST -> mayBeNan ? column.lt(constants.getFirst()).not() : column.ge(constants.getFirst());
            // DuckDB does not say whether the bounds belong to it.
            case BETWEEN -> column.between(constants.getFirst(), constants.getLast());
            case IN -> mayBeNan ? null : column.isIn(constants);
            default -> null;
        };
    }

    /// A constant beside a bare column has the column's type.
    private @Nullable Object constant(long expression, DataType type) {
        if (kind(expression) != CONSTANT) {
            return null;
        }
        try (Resources resources = new Resources()) {
            long value = api.own(resources, "value", "expression_constant_get_value", expression);
            Object java = api.get("value_is_null", value) == 0 ? java(value, type, resources.arena()) : null;
            return java == null ? null : Scalar.of(type, java).value();
        } catch (ValueException _) {
            // DuckDB's type may be wider than the column's.
            return null;
        }
    }

    private @Nullable Object java(long value, DataType type, Arena arena) {
        return switch (type) {
            case BooleanType _ -> api.get("value_get_bool", value) != 0;
            case IntType _ -> number(value, arena).toBigIntegerExact();
            case DecimalType decimal when decimal.scale() >= 0 -> number(value, arena);
            case FloatType floats
            when floats.bits() == Double.SIZE -> {
                double number = Double.longBitsToDouble(api.get("value_get_double", value));
                yield Double.isNaN(number) ? null : number;
            }
            case StringType _ -> api.text("value_get_varchar", value);
            case DateType _
            when type.equals(Types.date32()) -> {
                int days = (int) api.get("value_get_date", value);
                yield LocalDate.ofEpochDay(days);
            }
            case TimestampType time
            when time.unit() == TimeUnit.MICROSECOND -> {
                long micros = api.get(time.zone() == null ? "value_get_timestamp" : "value_get_timestamp_tz", value);
                Instant instant = Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
                yield time.zone() == null ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC) : instant;
            }
            default -> null;
        };
    }

    private BigDecimal number(long value, Arena arena) {
        long text = arena.allocate(NUMBER_BYTES).address();
        api.get("value_to_string", value, text, NUMBER_BYTES);
        return new BigDecimal(Foreign.string(text));
    }

    private int kind(long expression) {
        return (int) api.get("expression_get_type", expression);
    }
}
