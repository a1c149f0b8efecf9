package dev.sagitta.cdata;

import dev.sagitta.cdata.internal.Fields;
import dev.sagitta.cdata.internal.Struct;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;

/// An `ArrowSchema`: the type of an array, or the schema of a batch.
public final class CSchema extends CStruct {
    private CSchema() {
        super(Struct.SCHEMA);
    }

    private CSchema(long address) {
        super(Struct.SCHEMA, address);
    }

    /// An empty one, for the other side to fill.
    public static CSchema allocate() {
        return new CSchema();
    }

    /// The other side's struct. A wrong address crashes the JVM.
    public static CSchema at(long address) {
        return new CSchema(address);
    }

    public static CSchema of(Schema schema) {
        return filled(allocate(), struct -> struct.put(schema));
    }

    public static CSchema of(Field field) {
        return filled(allocate(), struct -> struct.put(field));
    }

    public static CSchema of(DataType type) {
        return of(Field.of("", type));
    }

    public void put(Schema schema) {
        put(Fields.ofSchema(schema));
    }

    public void put(Field field) {
        fill(struct -> Fields.export(field, struct));
    }

    /// It is released, also after a failure.
    public Field takeField() {
        return using(Fields::take);
    }

    /// As [#takeField], for a struct of columns.
    public Schema takeSchema() {
        return Fields.toSchema(takeField());
    }
}
