package dev.sagitta.array;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.core.internal.values.JavaValues;
import dev.sagitta.type.ListType;
import dev.sagitta.type.MapType;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// An array of maps. As an object, a row is a map in stored order; where a key repeats, it lists every entry.
public final class MapArray extends TypedArray<MapArray, Map<Object, @Nullable Object>> {
    private final Array keys;
    private final Array values;

    MapArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
        keys = lend(data.child(0).field(0));
        values = lend(data.child(0).field(1));
    }

    @Override
    public MapType type() {
        return (MapType) super.type();
    }

    public @Nullable Map<Object, @Nullable Object> get(long row) {
        return getObject(row);
    }

    /// The same rows as lists of key and value structs, lent.
    public ListArray asLists() {
        checkOpen();
        return (ListArray) lend(content().withType(new ListType(type().entries(), ListType.Kind.LIST)));
    }

    @Override
    Map<Object, @Nullable Object> read(ArrayData data, long row) {
        long start = data.start(row);
        return JavaValues.map(data.size(row), i -> key(start + i, row), i -> values.getObject(start + i));
    }

    private Object key(long entry, long row) {
        Object key = keys.getObject(entry);
        if (key == null) {
            throw new InvalidDataException("a map has a null key").at("row " + row);
        }
        return key;
    }
}
