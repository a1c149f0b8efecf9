package dev.sagitta.table;

import dev.sagitta.array.Column;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.type.Schema;
import java.util.ArrayList;
import java.util.List;

/// The arguments of a call such as `Table.of("id", ids, "name", names)`.
record NamedColumns<C extends Column>(Schema schema, List<C> columns) {

    static <C extends Column> NamedColumns<C> of(Class<C> columnClass, String name, C column, Object[] more) {
        List<String> names = new ArrayList<>(List.of(name));
        List<C> columns = new ArrayList<>(List.of(column));
        for (int i = 0; i < more.length; i += 2) {
            if (!(more[i] instanceof String next) || i + 1 == more.length || !columnClass.isInstance(more[i + 1])) {
                throw new ArgumentException("after \"" + names.getLast() + "\" and its values, a name and then its "
                        + columnClass.getSimpleName() + " should follow");
            }
            names.add(next);
            columns.add(columnClass.cast(more[i + 1]));
        }
        return new NamedColumns<>(Schema.of(Structs.type(names, columns).fields()), columns);
    }
}
