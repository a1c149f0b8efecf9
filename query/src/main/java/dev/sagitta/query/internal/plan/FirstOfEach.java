package dev.sagitta.query.internal.plan;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Expressions;
import dev.sagitta.compute.SortKey;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.type.Schema;
import java.util.List;
import java.util.stream.IntStream;

/// Keeps one whole row for each key, as a sort and then the first of each group.
public final class FirstOfEach {
    private FirstOfEach() {}

    public static Plan of(Plan input, List<String> keys, List<SortKey> order) {
        if (keys.isEmpty()) {
            throw new ArgumentException("distinctOn needs at least one key");
        }
        Schema schema = input.schema();
        List<Expression> columns = schema.names().stream().map(Expressions::col).toList();
        // Inside a struct, nulls and dictionaries come through as they are.
        String row = Names.unused("row", keys);
        Plan groups = Group.of(
                order.isEmpty() ? input : Sort.of(input, order),
                keys.stream().map(Expressions::col).toList(),
                List.of(Expressions.first(Expressions.call("make_struct", columns.toArray()))
                        .as(row)));
        List<Expression> fields = IntStream.range(0, schema.size())
                .mapToObj(i -> Expressions.call("struct_field", Expressions.col(row), i)
                        .as(schema.field(i).name()))
                .toList();
        return new Project(groups, fields, schema);
    }
}
