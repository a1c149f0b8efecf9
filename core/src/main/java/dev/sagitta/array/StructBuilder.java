package dev.sagitta.array;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.data.Bounds;
import dev.sagitta.core.internal.values.JavaValues;
import dev.sagitta.type.Field;
import dev.sagitta.type.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Builds structs. Append a whole row as an object, or each field's value and then [#endStruct].
public final class StructBuilder extends ArrayBuilder<StructArray> {
    private final StructType struct;
    private final List<ArrayBuilder<?>> fields;
    private final Map<String, Integer> positions = new HashMap<>();

    StructBuilder(StructType type) {
        super(type);
        struct = type;
        fields = type.fields().stream().<ArrayBuilder<?>>map(this::addChild).toList();
        for (int i = 0; i < fields.size(); i++) {
            positions.put(type.fields().get(i).name(), i);
        }
    }

    public ArrayBuilder<?> field(int index) {
        return Bounds.checkIndex(fields, index, "field");
    }

    public ArrayBuilder<?> field(String name) {
        return fields.get(struct.indexOf(name));
    }

    /// Appends one row from a value for each field, in order.
    public StructBuilder appendRow(@Nullable Object... values) {
        append(values);
        return this;
    }

    /// Appends one row from the one value that each field was given since the last. Otherwise they are dropped.
    public StructBuilder endStruct() {
        checkOpen();
        if (!allHave(length + 1)) {
            truncate(length);
            throw new ArgumentException("each field needs exactly one value before endStruct").at("row " + length);
        }
        length++;
        return this;
    }

    @Override
    void write(Object value) {
        checkEnded();
        List<? extends @Nullable Object> values = switch (value) {
            case List<?> list -> list;
            case Object[] array -> Arrays.asList(array);
            case Map<?, ?> map -> inOrder(map);
            case Map.Entry<?, ?> entry -> Arrays.asList(entry.getKey(), entry.getValue());
            default -> throw JavaValues.wrongClass(value, type);
        };
        if (values.size() != fields.size()) {
            throw JavaValues.doesNotFit("a row of " + values.size() + " values", type);
        }
        int index = 0;
        for (Object field : values) {
            fields.get(index++).append(field);
        }
    }

    @Override
    void writeEmpty() {
        checkEnded();
        fields.forEach(ArrayBuilder::appendFiller);
    }

    @Override
    void cut(long rows) {
        fields.forEach(field -> field.truncate(Math.min(rows, field.length)));
    }

    @Override
    void prepare() {
        checkEnded();
        super.prepare();
    }

    /// A missing name is a null. Where names repeat, the map must list every field in order.
    private List<? extends @Nullable Object> inOrder(Map<?, ?> map) {
        if (positions.size() < fields.size()
                && List.copyOf(map.keySet())
                        .equals(struct.fields().stream().map(Field::name).toList())) {
            return new ArrayList<@Nullable Object>(map.values());
        }
        @Nullable Object[] values = new Object[fields.size()];
        map.forEach((key, value) -> {
            Integer position = positions.size() == fields.size() ? positions.get(String.valueOf(key)) : null;
            values[position != null ? position : struct.indexOf(String.valueOf(key))] = value;
        });
        return Arrays.asList(values);
    }

    private void checkEnded() {
        if (!allHave(length)) {
            throw new ArgumentException("values were appended to fields, but endStruct was not called");
        }
    }

    private boolean allHave(long rows) {
        for (ArrayBuilder<?> field : fields) {
            if (field.length != rows) {
                return false;
            }
        }
        return true;
    }
}
