package dev.sagitta.parquet.internal.read;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.internal.cast.Extensions;
import dev.sagitta.compute.internal.expression.Evaluation;
import dev.sagitta.compute.internal.expression.Prepared;
import dev.sagitta.compute.internal.run.Bits;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.internal.schema.Node;
import dev.sagitta.parquet.internal.schema.Projection;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Applies conditions to the columns that they name, so that the other columns are read only near rows that pass.
///
/// A condition that fails rules out nothing. Whoever asked for it applies it again, and reports that.
final class Screen implements AutoCloseable {
    /// Passing over fewer rows than this costs more than reading them.
    private static final int LEAST_GAP = 64;

    private final List<Node> columns;
    private final List<Expression> conditions;
    private final Schema schema;
    private final Scope held = Scope.open();
    private @Nullable List<Prepared> prepared;

    Screen(List<Node> columns, List<Expression> conditions) {
        this.columns = columns;
        this.conditions = conditions;
        this.schema = Projection.schema(columns);
    }

    /// Whether a condition on one column holds for no value in that column's dictionary, nor for null.
    boolean rulesOut(ColumnsReader reader) {
        return columns.stream().anyMatch(column -> {
            List<Expression> own = conditions.stream()
                    .filter(condition ->
                            condition.columns().equals(Set.of(column.field().name())))
                    .toList();
            ArrayData values = own.isEmpty() ? null : reader.distinctValues(column);
            if (values == null) {
                return false;
            }
            try (Scope scratch = Scope.open()) {
                Schema one = Schema.of(Field.of(column.field().name(), values.type()));
                List<Prepared> tests = prepare(own, one, scratch);
                return Stream.of(values, Gather.nulls(values.type(), 1, scratch))
                        .allMatch(rows ->
                                passing(tests, Structs.of(one.toStruct(), rows.length(), List.of(rows)), scratch)
                                                .count(0, rows.length())
                                        == 0);
            }
        });
    }

    /// The places of the rows that pass, and of those in short gaps between them.
    RowRanges near(List<ArrayData> values, long length) {
        if (prepared == null) {
            prepared = prepare(conditions, schema, held);
        }
        try (Scope scratch = Scope.open()) {
            Bitmap passing = passing(prepared, Structs.of(schema.toStruct(), length, values), scratch);
            LongStream.Builder bounds = LongStream.builder();
            for (long from = passing.next(true, 0, length), to; from < length; from = passing.next(true, to, length)) {
                to = from + 1;
                for (long near = passing.word(to, length);
                        near != 0;
                        near = to < length ? passing.word(to, length) : 0) {
                    to += LEAST_GAP - Long.numberOfLeadingZeros(near);
                }
                bounds.add(from).add(to);
            }
            return new RowRanges(bounds.build().toArray());
        }
    }

    @Override
    public void close() {
        held.close();
    }

    private static List<Prepared> prepare(List<Expression> conditions, Schema schema, Scope scope) {
        List<Prepared> tests = new ArrayList<>();
        for (Expression condition : conditions) {
            try {
                tests.add(Evaluation.prepare(List.of(condition), schema, scope));
            } catch (TypeException | ValueException _) {
                // It rules out nothing.
            }
        }
        return tests;
    }

    private static Bitmap passing(List<Prepared> tests, ArrayData rows, Scope scope) {
        Bits bits = new Bits(rows.length(), scope);
        Bitmap passing = Bitmap.ALL_SET;
        for (Prepared test : tests) {
            try {
                passing = bits.and(
                        passing,
                        bits.holding(
                                true, Extensions.plain(test.apply(rows, scope).getFirst(), scope)));
            } catch (ValueException _) {
                // It rules out nothing.
            }
        }
        return passing;
    }
}
