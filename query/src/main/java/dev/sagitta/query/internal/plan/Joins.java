package dev.sagitta.query.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Expressions;
import dev.sagitta.compute.internal.hash.RowKeys;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.TypeException;
import dev.sagitta.query.Join;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.Field;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/// Turns a user's [Join] into a plan: it names the columns apart, gives the keys one type, and keeps each key once.
public final class Joins {
    private final Join join;
    private final Map<String, String> leftNames = new LinkedHashMap<>();
    private final Map<String, String> rightNames = new LinkedHashMap<>();

    private Joins(Join join, Schema left, Schema right) {
        this.join = join;
        join.leftKeys().forEach(left::indexOf);
        join.rightKeys().forEach(right::indexOf);
        Set<String> lefts = Set.copyOf(left.names());
        Set<String> shown = new HashSet<>(right.names());
        join.rightKeys().forEach(shown::remove);
        boolean pairs = !join.kind().onlyFilters();
        left.names()
                .forEach(name -> leftNames.put(name, pairs && shown.contains(name) ? name + join.leftSuffix() : name));
        Set<String> taken = new HashSet<>(leftNames.values());
        taken.addAll(right.names());
        for (String name : right.names()) {
            String own = lefts.contains(name) ? name + join.rightSuffix() : name;
            // A column that is not in the result needs no name that a user would choose.
            rightNames.put(
                    name, !lefts.contains(name) || (pairs && shown.contains(name)) ? own : Names.unused(own, taken));
        }
    }

    public static Plan of(Plan left, Plan right, Join join) {
        Joins names = new Joins(join, left.schema(), right.schema());
        return names.plan(renamed(left, names.leftNames), renamed(right, names.rightNames));
    }

    private Plan plan(Plan left, Plan right) {
        Join.Kind kind = join.kind();
        Schema both = Schema.of(Stream.concat(fields(left, kind.keepsRight()), fields(right, kind.keepsLeft()))
                .toList());
        try {
            Names.requireDistinct(both);
        } catch (ArgumentException e) {
            throw new ArgumentException(e.getMessage() + "; give the join other suffixes");
        }
        if (join.condition() != null) {
            Formulas.requireCondition(join.condition(), both);
        }
        List<Expression> leftKeys = new ArrayList<>();
        List<Expression> rightKeys = new ArrayList<>();
        Map<String, Expression> columns = new LinkedHashMap<>();
        Schema joined = kind.onlyFilters() ? left.schema() : both;
        joined.names().forEach(name -> columns.put(name, Expressions.col(name)));
        for (int i = 0; i < join.leftKeys().size(); i++) {
            Field own = both.field(requireNonNull(leftNames.get(join.leftKeys().get(i))));
            Field other =
                    both.field(requireNonNull(rightNames.get(join.rightKeys().get(i))));
            DataType type = keyType(own, other);
            leftKeys.add(as(type, own));
            rightKeys.add(as(type, other));
            columns.remove(other.name());
            if (kind.keepsRight()) {
                columns.put(
                        own.name(),
                        Expressions.coalesce(leftKeys.getLast(), rightKeys.getLast())
                                .as(own.name()));
            }
        }
        return Project.of(
                new HashJoin(kind, left, right, leftKeys, rightKeys, join.condition(), joined),
                List.copyOf(columns.values()));
    }

    private static DataType keyType(Field left, Field right) {
        RowKeys.requireKey(left);
        RowKeys.requireKey(right);
        DataType a = Decoding.valueType(left.type());
        DataType b = Decoding.valueType(right.type());
        DataType common = a instanceof NullType ? b : b instanceof NullType ? a : Widening.ofFlat(a, b);
        // As a double, a decimal could match a value that it does not equal.
        if (common == null || (common instanceof FloatType && (a instanceof DecimalType || b instanceof DecimalType))) {
            throw new TypeException("the keys \"" + left.name() + "\" of " + a + " and \"" + right.name() + "\" of " + b
                    + " cannot be compared; cast one of them");
        }
        return common;
    }

    private static Expression as(DataType type, Field key) {
        Expression column = Expressions.col(key.name());
        return Decoding.valueType(key.type()).equals(type) ? column : column.cast(type);
    }

    private static Stream<Field> fields(Plan side, boolean mayBeMissing) {
        return side.schema().fields().stream().map(field -> field.withNullable(field.nullable() || mayBeMissing));
    }

    private static Plan renamed(Plan input, Map<String, String> names) {
        List<Expression> columns = new ArrayList<>();
        names.forEach((name, other) -> columns.add(
                name.equals(other)
                        ? Expressions.col(name)
                        : Expressions.col(name).as(other)));
        return Project.of(input, columns);
    }
}
