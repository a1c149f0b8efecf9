package dev.sagitta.text.internal.read;

import dev.sagitta.compute.internal.cast.Casts;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.check.Validator;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.text.internal.infer.Given;
import dev.sagitta.type.Field;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StructType;
import java.util.List;
import java.util.stream.IntStream;

/// Turns the values of a block into a batch of some columns, with the types that the user gave.
record Shaping(Schema schema, StructType asRead) {
    ArrayData rows(ArrayData values, long count, long firstLine, Scope scope) {
        ArrayData rows = Given.completed(values, asRead, scope).slice(0, count);
        try {
            List<ArrayData> columns = IntStream.range(0, schema.size())
                    .mapToObj(index -> column(rows.field(index), schema.field(index), scope))
                    .toList();
            return Structs.of(schema.toStruct(), count, columns);
        } catch (SagittaException e) {
            throw e.at("the rows from line " + firstLine + " on");
        }
    }

    RecordBatch batch(ArrayData values, long count, long firstLine) {
        try (Scope scratch = Scope.open()) {
            return Handles.batch(schema, Metadata.EMPTY, rows(values, count, firstLine, scratch));
        }
    }

    private static ArrayData column(ArrayData values, Field field, Scope scope) {
        Validator.requireDeclaredNulls(field, values);
        try {
            return values.type().equals(field.type())
                    ? values
                    : Casts.apply(Chunks.of(values), field.type(), true, scope).combine(scope);
        } catch (SagittaException e) {
            throw e.at(Validator.place("column", field));
        }
    }
}
