package dev.sagitta.query.internal.files;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.internal.cast.Casts;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.check.Validator;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.type.Field;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Turns the rows of files that have one schema into the columns that a reading wants.
final class Conforming {
    private final Schema wanted;
    private final StructType rowType;
    private final Schema stored;
    private final List<Expression> conditions;
    private final Map<String, ArrayData> constants;
    // For each wanted column, its place among the stored ones, or -1.
    private final int[] places;

    /// `constants` has a value for each file, by column.
    Conforming(
            Schema own, Schema common, Schema wanted, List<Expression> conditions, Map<String, ArrayData> constants) {
        Map<String, Field> fields = own.fields().stream().collect(Collectors.toMap(Field::name, field -> field));
        this.wanted = wanted;
        this.rowType = wanted.toStruct();
        this.stored = Schema.of(wanted.names().stream()
                .flatMap(name -> Stream.ofNullable(fields.get(name)))
                .toList());
        this.constants = constants;
        this.places = new int[wanted.size()];
        for (int column = 0, next = 0; column < places.length; column++) {
            places[column] = fields.containsKey(wanted.field(column).name()) ? next++ : -1;
        }
        Predicate<String> unchanged = name -> fields.containsKey(name)
                && fields.get(name).type().equals(common.field(name).type());
        this.conditions = conditions.stream()
                .filter(condition -> condition.columns().stream().allMatch(unchanged))
                .toList();
    }

    Schema wanted() {
        return wanted;
    }

    /// The columns to read from a file.
    Schema stored() {
        return stored;
    }

    /// Those that mean the same for a file's own columns.
    List<Expression> conditions() {
        return conditions;
    }

    RecordBatch apply(ArrayData rows, int file) {
        try (Scope scratch = Scope.open()) {
            List<ArrayData> columns = new ArrayList<>(places.length);
            for (int index = 0; index < places.length; index++) {
                Field field = wanted.field(index);
                columns.add(
                        places[index] < 0
                                ? absent(field, rows.length(), file, scratch)
                                : widened(rows.field(places[index]), field, scratch));
            }
            return Handles.batch(wanted, Metadata.EMPTY, Structs.of(rowType, rows.length(), columns));
        }
    }

    private ArrayData absent(Field field, long length, int file, Scope scope) {
        ArrayData values = constants.get(field.name());
        return values == null
                ? Gather.nulls(field.type(), length, scope)
                : Selecting.repeat(values.slice(file, 1), length, scope);
    }

    private static ArrayData widened(ArrayData column, Field field, Scope scope) {
        try {
            return column.type().equals(field.type())
                    ? column
                    : Casts.apply(Chunks.of(column), field.type(), true, scope).combine(scope);
        } catch (ValueException e) {
            throw e.at(Validator.place("column", field));
        }
    }
}
