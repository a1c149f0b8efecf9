package dev.sagitta.core.internal.records;

import dev.sagitta.array.ArrayBuilder;
import dev.sagitta.array.FloatBuilder;
import dev.sagitta.array.IntegerBuilder;
import dev.sagitta.array.ListBuilder;
import dev.sagitta.array.StructArray;
import dev.sagitta.array.StructBuilder;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.records.JavaType.Component;
import dev.sagitta.type.MapType;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Appends records to the builders of their columns.
public final class RecordWriter {
    // Batches end well before any buffer could outgrow 32-bit offsets.
    private static final long BATCH_WEIGHT = 1 << 27;

    // The characters, bytes and elements appended to the current batch.
    private long weight;

    @FunctionalInterface
    private interface Writer {
        void write(@Nullable Object value);
    }

    private RecordWriter() {}

    /// Refuses a schema whose names and nesting are not those of the record.
    public static void check(JavaType.Struct record, Schema schema) {
        try (StructBuilder builder = StructArray.builder(schema.toStruct())) {
            new RecordWriter().struct(record, builder);
        }
    }

    public static Chunks write(JavaType.Struct record, Schema schema, Iterable<?> records, Scope scope) {
        return new RecordWriter().batches(record, schema.toStruct(), records, scope);
    }

    private Chunks batches(JavaType.Struct record, StructType type, Iterable<?> records, Scope scope) {
        List<ArrayData> batches = new ArrayList<>();
        try (StructBuilder builder = StructArray.builder(type)) {
            Consumer<Object> writer = struct(record, builder);
            long index = 0;
            for (Object value : records) {
                if (weight > BATCH_WEIGHT) {
                    batches.add(finish(builder, scope));
                }
                try {
                    if (value == null) {
                        throw new ValueException("a row cannot be null");
                    }
                    writer.accept(value);
                } catch (SagittaException e) {
                    throw e.at("record " + index);
                }
                index++;
            }
            batches.add(finish(builder, scope));
        }
        return new Chunks(type, batches);
    }

    private ArrayData finish(StructBuilder builder, Scope scope) {
        weight = 0;
        try (StructArray batch = builder.build()) {
            return scope.pin(batch);
        }
    }

    /// Builders name their own field in an error, so a writer adds the name only for errors from further down.
    private Writer writer(JavaType java, ArrayBuilder<?> builder, String name) {
        return switch (java) {
            case JavaType.Leaf _ ->
                value -> {
                    weight += value instanceof String text ? text.length() : value instanceof byte[] b ? b.length : 16;
                    builder.append(value);
                };
            case JavaType.Maybe maybe -> {
                Writer held = writer(maybe.value(), builder, name);
                yield value -> held.write(JavaType.Maybe.unwrap(value));
            }
            case JavaType.Sequence sequence
            when builder instanceof ListBuilder<?> lists && !(lists.type() instanceof MapType) ->
                sequence.element().type().isPrimitive()
                        ? primitives(lists)
                        : nested(builder, name, sequence(sequence, lists));
            case JavaType.Mapping map
            when builder instanceof ListBuilder<?> lists && lists.type() instanceof MapType ->
                nested(builder, name, map(map, lists));
            case JavaType.Struct record
            when builder instanceof StructBuilder structs -> nested(builder, name, struct(record, structs));
            default ->
                throw new TypeException(
                                builder.type() + " cannot hold a " + java.type().getSimpleName())
                        .at("field \"" + name + "\"");
        };
    }

    private static Writer nested(ArrayBuilder<?> builder, String name, Consumer<Object> parts) {
        return value -> {
            if (value == null) {
                builder.appendNull();
                return;
            }
            try {
                parts.accept(value);
            } catch (SagittaException e) {
                throw e.at("field \"" + name + "\"");
            }
        };
    }

    private Writer primitives(ListBuilder<?> lists) {
        return array -> {
            weight += array == null ? 0 : java.lang.reflect.Array.getLength(array);
            lists.append(array);
        };
    }

    private Consumer<Object> sequence(JavaType.Sequence sequence, ListBuilder<?> lists) {
        Writer element = writer(sequence.element(), lists.elements(), "item");
        return value -> {
            for (Object each : JavaType.Sequence.elements(value)) {
                weight++;
                element.write(each);
            }
            lists.endList();
        };
    }

    private Consumer<Object> map(JavaType.Mapping map, ListBuilder<?> lists) {
        StructBuilder entries = (StructBuilder) lists.elements();
        Writer keys = writer(map.key(), entries.field(0), "key");
        Writer values = writer(map.value(), entries.field(1), "value");
        return value -> {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                weight++;
                keys.write(entry.getKey());
                values.write(entry.getValue());
                entries.endStruct();
            }
            lists.endList();
        };
    }

    private Consumer<Object> struct(JavaType.Struct record, StructBuilder structs) {
        List<Consumer<Object>> components = record.components().stream()
                .map(component -> component(component, structs.field(component.name())))
                .toList();
        if (components.size() != structs.type().children().size()) {
            throw new TypeException(
                    structs.type() + " has fields that " + record.type().getSimpleName() + " has no components for");
        }
        return value -> {
            for (int i = 0; i < components.size(); i++) {
                components.get(i).accept(value);
            }
            structs.endStruct();
        };
    }

    private Consumer<Object> component(Component component, ArrayBuilder<?> builder) {
        Class<?> carrier = component.widening().type().returnType();
        boolean asUsual =
                component.type() instanceof JavaType.Leaf leaf && builder.type().equals(TypeChoice.usual(leaf));
        if (asUsual && carrier == long.class && builder instanceof IntegerBuilder<?> integers) {
            return record -> integers.append(component.getLong(record));
        }
        if (asUsual && carrier == double.class && builder instanceof FloatBuilder<?> floats) {
            return record -> floats.append(component.getDouble(record));
        }
        Writer writer = writer(component.type(), builder, component.name());
        return record -> writer.write(component.get(record));
    }
}
