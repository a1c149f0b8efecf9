package dev.sagitta.array;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.core.internal.values.JavaValues;
import dev.sagitta.type.DataType;
import dev.sagitta.type.ListType;
import dev.sagitta.type.MapType;
import dev.sagitta.type.StructType;
import dev.sagitta.type.Types;
import java.util.List;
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

    /// Maps over existing keys and values, without a copy. Map `i` runs from `offsets[i]` up to `offsets[i + 1]`.
    public static MapArray of(Int32Array offsets, Array keys, Array values) {
        MapType type = Types.map(keys.type(), values.type());
        try (StructArray entries = StructArray.of((StructType) type.entries().type(), List.of(keys, values))) {
            return (MapArray) Parts.lists(type, offsets, entries);
        }
    }

    public static ListBuilder<MapArray> builder(DataType key, DataType value) {
        return new ListBuilder<>(Types.map(key, value));
    }

    @Override
    public MapType type() {
        return (MapType) super.type();
    }

    public @Nullable Map<Object, @Nullable Object> get(long row) {
        return getObject(row);
    }

    /// The keys of all maps as they are stored, lent. [#asLists] says which are a row's.
    public Array keys() {
        checkOpen();
        return keys;
    }

    /// The values that go with [#keys], lent.
    public Array values() {
        checkOpen();
        return values;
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
