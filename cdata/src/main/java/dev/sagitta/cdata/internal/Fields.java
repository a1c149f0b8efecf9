package dev.sagitta.cdata.internal;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.check.Validator;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.core.internal.text.ExtensionKeys;
import dev.sagitta.core.internal.text.LosslessText;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.Field;
import dev.sagitta.type.IntType;
import dev.sagitta.type.MapType;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StructType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// A field as an `ArrowSchema`. A batch's schema is a struct field without a name.
public final class Fields {
    private static final int FORMAT = 0;
    private static final int NAME = 1;
    private static final int METADATA = 2;
    private static final int FLAGS = 3;
    private static final int CHILD_COUNT = 4;
    private static final int CHILDREN = 5;
    private static final int DICTIONARY = 6;

    private static final long ORDERED = 1;
    private static final long NULLABLE = 2;
    private static final long KEYS_SORTED = 4;

    private Fields() {}

    public static Field ofSchema(Schema schema) {
        return new Field("", schema.toStruct(), false, schema.metadata());
    }

    public static Schema toSchema(Field field) {
        if (!(field.type() instanceof StructType(List<Field> columns))) {
            throw new TypeException("a table is a struct of its columns, but this is one column of " + field.type());
        }
        return new Schema(columns, field.metadata());
    }

    public static void export(Field field, Buffer struct) {
        DataType stored = field.type().storage();
        Parent.export(Struct.SCHEMA, struct, parent -> {
            struct.setLong(
                    FORMAT,
                    Native.cString(FormatStrings.of(stored), parent.scope).address());
            struct.setLong(NAME, Native.cString(field.name(), parent.scope).address());
            // The values of a dictionary have a struct, and so metadata, of their own.
            Metadata metadata =
                    field.type() instanceof ExtensionType ? ExtensionKeys.metadataOf(field) : field.metadata();
            struct.setLong(
                    METADATA,
                    metadata.isEmpty() ? 0 : encode(metadata, parent.scope).address());
            struct.setLong(
                    FLAGS,
                    (field.nullable() ? NULLABLE : 0)
                            | (stored instanceof DictionaryType encoded && encoded.ordered() ? ORDERED : 0)
                            | (stored instanceof MapType map && map.keysSorted() ? KEYS_SORTED : 0));
            struct.setLong(CHILD_COUNT, stored.children().size());
            struct.setLong(CHILDREN, parent.children(stored.children(), Fields::export));
            if (stored instanceof DictionaryType encoded) {
                struct.setLong(DICTIONARY, parent.child(values -> export(Field.of("", encoded.values()), values)));
            }
        });
    }

    /// Reads the struct, and releases it whatever happens.
    public static Field take(Buffer struct) {
        try {
            return read(struct, 0);
        } finally {
            Struct.SCHEMA.release(struct);
        }
    }

    private static Field read(Buffer struct, int depth) {
        if (depth > Validator.MAX_DEPTH + 1) {
            throw new InvalidDataException("types are nested more than " + Validator.MAX_DEPTH + " deep");
        }
        String name = Objects.requireNonNullElse(
                Native.string(Struct.SCHEMA.requireLive(struct).getLong(NAME)), "");
        try {
            String format = Native.string(struct.getLong(FORMAT));
            if (format == null) {
                throw new InvalidDataException("the format string is a null pointer");
            }
            List<Field> children = LongStream.of(
                            Pointers.read(struct.getLong(CHILDREN), struct.getLong(CHILD_COUNT), "children"))
                    .mapToObj(child -> read(Struct.SCHEMA.at(child), depth + 1))
                    .toList();
            long flags = struct.getLong(FLAGS);
            DataType type = FormatStrings.parse(format, children, (flags & KEYS_SORTED) != 0);
            if (struct.getLong(DICTIONARY) != 0) {
                if (!(type instanceof IntType indices)) {
                    throw new InvalidDataException("the indices of a dictionary are integers, not " + type);
                }
                DataType values = read(Struct.SCHEMA.at(struct.getLong(DICTIONARY)), depth + 1)
                        .type();
                type = new DictionaryType(indices, values, (flags & ORDERED) != 0);
            }
            return ExtensionKeys.apply(
                    new Field(name, type, (flags & NULLABLE) != 0, decode(struct.getLong(METADATA))));
        } catch (SagittaException e) {
            throw name.isEmpty() ? e : e.at("field " + Escapes.quoted(name));
        }
    }

    /// A count, and then each key and value after its length.
    private static Buffer encode(Metadata metadata, Scope scope) {
        List<ByteBuffer> texts = metadata.entries().stream()
                .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
                .map(LosslessText::encode)
                .toList();
        Buffer memory = scope.allocate(Integer.BYTES
                + texts.stream()
                        .mapToLong(text -> Integer.BYTES + (long) text.remaining())
                        .sum());
        ByteBuffer out = memory.view().asByteBuffer().order(ByteOrder.nativeOrder());
        out.putInt(metadata.entries().size());
        texts.forEach(text -> out.putInt(text.remaining()).put(text));
        return memory;
    }

    private static Metadata decode(long address) {
        List<String> texts = new ArrayList<>();
        long at = address + Integer.BYTES;
        for (long left = address == 0 ? 0 : 2L * lengthAt(address); left > 0; left--) {
            int length = lengthAt(at);
            texts.add(LosslessText.decode(
                    ByteBuffer.wrap(Native.at(at + Integer.BYTES, length).toBytes())));
            at += Integer.BYTES + (long) length;
        }
        return Metadata.of(texts.toArray(String[]::new));
    }

    private static int lengthAt(long address) {
        int length = Native.at(address, Integer.BYTES).getInt(0);
        if (length < 0) {
            throw new InvalidDataException("the metadata has a length of " + length);
        }
        return length;
    }
}
