package dev.sagitta.ipc.internal.format;

import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.check.Validator;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/// A schema as IPC has it.
public record WireSchema(Schema schema, List<WireField> columns, ByteOrder order) {
    /// For writing, with dictionaries numbered from 0.
    public static WireSchema of(Schema schema) {
        return of(schema, new AtomicLong()::getAndIncrement, ByteOrder.nativeOrder());
    }

    static WireSchema of(Schema schema, LongSupplier ids, ByteOrder order) {
        List<WireField> columns = new ArrayList<>(schema.size());
        for (Field field : schema.fields()) {
            try {
                columns.add(WireField.of(field, ids, 0));
            } catch (TypeException e) {
                throw e.at(Validator.place("column", field));
            }
        }
        return new WireSchema(schema, columns, order);
    }
}
