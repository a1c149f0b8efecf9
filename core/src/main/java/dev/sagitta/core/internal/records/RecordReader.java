package dev.sagitta.core.internal.records;

import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bounds;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.records.JavaType.Component;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StructType;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/// Makes records from the rows of a struct. The record's constructor pulls its arguments from this object.
public final class RecordReader implements Reader {
    private final JavaType.Struct record;
    private final Reader[] readers;
    private long row;
    // The component being read, or -1 once the constructor runs.
    private int current;

    /// `noun` is what errors call a child.
    private RecordReader(JavaType.Struct record, ArrayData struct, ToIntFunction<String> indexOf, String noun) {
        this.record = record;
        this.readers = new Reader[record.components().size()];
        for (int i = 0; i < readers.length; i++) {
            Component component = record.components().get(i);
            ArrayData field = struct.field(indexOf.applyAsInt(component.name()));
            try {
                readers[i] = Readers.of(component.type(), field);
            } catch (SagittaException e) {
                throw e.at(noun + " \"" + component.name() + "\"");
            }
        }
    }

    static RecordReader nested(JavaType.Struct record, ArrayData struct, StructType type) {
        return new RecordReader(record, struct, type::indexOf, "field");
    }

    @SuppressWarnings("unchecked")
    public static <R> List<R> read(JavaType.Struct record, Schema schema, Chunks rows) {
        List<R> records = new ArrayList<>(Bounds.javaLength(rows.length()));
        // A table without batches is refused for the same schemas as one with.
        for (ArrayData batch : rows.count() == 0 ? List.of(ArrayData.empty(rows.type())) : rows.arrays()) {
            RecordReader reader = new RecordReader(record, batch, schema::indexOf, "column");
            try {
                for (long row = 0; row < batch.length(); row++) {
                    records.add((R) reader.make(row));
                }
            } catch (SagittaException e) {
                throw reader.atComponent("column", e.at("row " + records.size()));
            }
        }
        return records;
    }

    /// One handle that reads every argument and calls the constructor, which the JIT compiles as a whole.
    static MethodHandle factory(MethodHandle constructor) throws ReflectiveOperationException {
        MethodHandle[] arguments = new MethodHandle[constructor.type().parameterCount()];
        for (int i = 0; i < arguments.length; i++) {
            Class<?> parameter = constructor.type().parameterType(i);
            Class<?> carrier = Reader.carrier(parameter);
            String name = carrier == long.class ? "integer" : carrier == double.class ? "real" : "object";
            MethodHandle read = MethodHandles.lookup()
                    .findVirtual(RecordReader.class, name, MethodType.methodType(carrier, int.class));
            arguments[i] = MethodHandles.explicitCastArguments(
                    MethodHandles.insertArguments(read, 1, i), MethodType.methodType(parameter, RecordReader.class));
        }
        MethodHandle filled = MethodHandles.filterArguments(constructor, 0, arguments);
        return MethodHandles.permuteArguments(
                filled.asType(filled.type().changeReturnType(Object.class)),
                MethodType.methodType(Object.class, RecordReader.class),
                new int[arguments.length]);
    }

    @Override
    public Object get(long index) {
        try {
            return make(index);
        } catch (SagittaException e) {
            throw atComponent("field", e);
        }
    }

    long integer(int component) {
        current = component;
        long value = readers[component].getLong(row);
        current = -1;
        return value;
    }

    double real(int component) {
        current = component;
        double value = readers[component].getDouble(row);
        current = -1;
        return value;
    }

    @Nullable
    Object object(int component) {
        current = component;
        Object value = readers[component].get(row);
        current = -1;
        return value;
    }

    private Object make(long index) {
        row = index;
        current = -1;
        try {
            return record.factory().invokeExact(this);
        } catch (SagittaException | Error e) {
            throw e;
        } catch (Throwable e) {
            String maker = current < 0 ? "the constructor of " + record.type().getSimpleName() : "making the value";
            throw new SagittaException(maker + " threw " + e, e);
        }
    }

    private SagittaException atComponent(String noun, SagittaException e) {
        return current < 0
                ? e
                : e.at(noun + " \"" + record.components().get(current).name() + "\"");
    }
}
