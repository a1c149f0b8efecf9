package dev.sagitta.parquet.internal.schema;

import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.check.Validator;
import dev.sagitta.parquet.internal.format.Annotation;
import dev.sagitta.parquet.internal.format.Element;
import dev.sagitta.parquet.internal.format.Physical;
import dev.sagitta.type.BinaryType;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.CanonicalExtension;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.Field;
import dev.sagitta.type.FixedSizeBinaryType;
import dev.sagitta.type.FixedSizeListType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.ListType;
import dev.sagitta.type.MapType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.RunEndType;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StringType;
import dev.sagitta.type.StructType;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimestampType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// How Arrow fields are stored.
public final class Elements {
    private static final int MOST_DIGITS_IN_AN_INT = DecimalType.maxPrecision(Integer.SIZE);
    private static final int MOST_DIGITS_IN_A_LONG = DecimalType.maxPrecision(Long.SIZE);

    private Elements() {}

    /// Refuses a type that Parquet cannot hold.
    public static Element of(Schema schema) {
        if (schema.size() == 0) {
            throw new TypeException("Parquet cannot hold a table without columns");
        }
        schema.fields().forEach(field -> Tree.requireShallow(field.type(), 0));
        return Element.group("schema", Element.Repetition.REQUIRED, Annotation.NONE, fields(schema.fields(), "column"));
    }

    private static List<Element> fields(List<Field> fields, String noun) {
        Set<String> names = new HashSet<>();
        List<Element> elements = new ArrayList<>();
        for (Field field : fields) {
            try {
                if (!names.add(field.name())) {
                    throw new TypeException("Parquet cannot hold two of the same name");
                }
                elements.add(element(field));
            } catch (TypeException e) {
                throw e.at(Validator.place(noun, field));
            }
        }
        return elements;
    }

    private static Element element(Field field) {
        Element form = form(field.type());
        boolean optional = field.nullable() || form.annotation().kind() == Annotation.Kind.NULL;
        return new Element(
                field.name(),
                optional ? Element.Repetition.OPTIONAL : Element.Repetition.REQUIRED,
                form.physical(),
                form.length(),
                form.annotation(),
                field.metadata()
                        .get(Tree.FIELD_ID)
                        .filter(id -> id.matches("\\d{1,9}"))
                        .map(Integer::valueOf)
                        .orElse(null),
                form.children());
    }

    /// An element without its name and repetition.
    private static Element form(DataType type) {
        return switch (type) {
            case ExtensionType extension -> extension(extension);
            case DictionaryType encoded -> form(encoded.values());
            case RunEndType runs -> form(runs.values().type());
            case StructType struct
            when !struct.fields().isEmpty() -> group(Annotation.Kind.NONE, fields(struct.fields(), "field"));
            case MapType map ->
                repeated(
                        Annotation.Kind.MAP,
                        "key_value",
                        map.key().withName("key"),
                        map.value().withName("value"));
            case ListType _, FixedSizeListType _ ->
                repeated(
                        Annotation.Kind.LIST, "list", type.children().getFirst().withName("element"));
            default -> flat(type);
        };
    }

    private static Element flat(DataType type) {
        return switch (type) {
            case NullType _ -> leaf(Physical.INT32, Annotation.of(Annotation.Kind.NULL));
            case BooleanType _ -> leaf(Physical.BOOLEAN, Annotation.NONE);
            case IntType integer ->
                leaf(
                        integers(integer.bits()),
                        integer.signed() && integer.bits() >= Integer.SIZE
                                ? Annotation.NONE
                                : Annotation.integer(integer));
            case FloatType(int bits) ->
                bits == Short.SIZE
                        ? fixed(Short.BYTES, Annotation.of(Annotation.Kind.FLOAT16))
                        : leaf(bits == Float.SIZE ? Physical.FLOAT : Physical.DOUBLE, Annotation.NONE);
            case DecimalType decimal
            when decimal.scale() >= 0 && decimal.scale() <= decimal.precision() -> decimal(decimal);
            case DateType _ -> leaf(Physical.INT32, Annotation.of(Annotation.Kind.DATE));
            case TimeType time ->
                leaf(integers(time.bits()), Annotation.temporal(Annotation.Kind.TIME, time.unit(), false));
            case TimestampType time ->
                leaf(Physical.INT64, Annotation.temporal(Annotation.Kind.TIMESTAMP, time.unit(), time.zone() != null));
            case DurationType _ -> leaf(Physical.INT64, Annotation.NONE);
            case StringType _ -> leaf(Physical.BYTE_ARRAY, Annotation.of(Annotation.Kind.STRING));
            case BinaryType _ -> leaf(Physical.BYTE_ARRAY, Annotation.NONE);
            case FixedSizeBinaryType(int size) when size > 0 -> fixed(size, Annotation.NONE);
            default -> throw new TypeException("Parquet cannot hold " + type);
        };
    }

    private static Element extension(ExtensionType type) {
        Element storage = form(type.storage());
        Annotation annotation = switch (type.findCanonical().orElse(null)) {
            case CanonicalExtension.Json _ -> Annotation.of(Annotation.Kind.JSON);
            case CanonicalExtension.Uuid _ -> Annotation.of(Annotation.Kind.UUID);
            case null, default ->
                type.name().equals(Tree.VARIANT) && type.storage() instanceof StructType
                        ? Annotation.of(Annotation.Kind.VARIANT)
                        : type.name().equals(Spatial.NAME) && type.storage() instanceof BinaryType
                                ? Spatial.annotation(type)
                                : storage.annotation();
        };
        return new Element(
                "", storage.repetition(), storage.physical(), storage.length(), annotation, null, storage.children());
    }

    private static Element decimal(DecimalType type) {
        Annotation annotation = Annotation.decimal(type.precision(), type.scale());
        if (type.precision() <= MOST_DIGITS_IN_A_LONG) {
            return leaf(type.precision() <= MOST_DIGITS_IN_AN_INT ? Physical.INT32 : Physical.INT64, annotation);
        }
        return fixed(BigInteger.TEN.pow(type.precision()).bitLength() / Byte.SIZE + 1, annotation);
    }

    private static Physical integers(int bits) {
        return bits == Long.SIZE ? Physical.INT64 : Physical.INT32;
    }

    private static Element repeated(Annotation.Kind kind, String name, Field... fields) {
        return group(
                kind,
                List.of(Element.group(
                        name, Element.Repetition.REPEATED, Annotation.NONE, fields(List.of(fields), "field"))));
    }

    private static Element group(Annotation.Kind kind, List<Element> children) {
        return Element.group("", Element.Repetition.REQUIRED, Annotation.of(kind), children);
    }

    private static Element leaf(Physical physical, Annotation annotation) {
        return new Element("", Element.Repetition.REQUIRED, physical, 0, annotation, null, List.of());
    }

    private static Element fixed(int length, Annotation annotation) {
        return new Element(
                "", Element.Repetition.REQUIRED, Physical.FIXED_LEN_BYTE_ARRAY, length, annotation, null, List.of());
    }
}
