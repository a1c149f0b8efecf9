package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.check.Validator;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;
import java.util.List;

/// Casts the columns of a table or batch to a schema.
public final class TableCast {
    private TableCast() {}

    /// Columns go by name, in any order. `rows` and the result are chunks of structs.
    public static Chunks apply(Chunks rows, Schema to, boolean safe, Scope scope) {
        List<Field> fields = rows.type().children();
        List<Integer> sources = StructCast.match(fields, to.fields());
        if (sources.contains(-1) || sources.size() != fields.size()) {
            throw new TypeException("columns go by name, and the schema has " + to.names() + ", not "
                    + fields.stream().map(Field::name).toList());
        }
        List<Chunks> columns = Pieces.mapJobs(sources.size(), rows.length(), index -> {
            Field field = to.field(index);
            Chunks column = rows.field(sources.get(index));
            try {
                for (int chunk = 0; !field.nullable() && chunk < column.count(); chunk++) {
                    FieldCast.requireValues(column.get(chunk), Bitmap.ALL_SET, column.start(chunk));
                }
                return Casts.apply(column, field.type(), safe, scope);
            } catch (SagittaException e) {
                throw e.at(Validator.place("column", field));
            }
        });
        return columns.isEmpty() ? rows : Structs.ofChunks(to.toStruct(), columns);
    }
}
