package dev.sagitta.type;

import dev.sagitta.core.TypeException;
import dev.sagitta.type.CanonicalExtension.Bool8;
import dev.sagitta.type.CanonicalExtension.FixedShapeTensor;
import dev.sagitta.type.CanonicalExtension.Json;
import dev.sagitta.type.CanonicalExtension.Opaque;
import dev.sagitta.type.CanonicalExtension.TimestampWithOffset;
import dev.sagitta.type.CanonicalExtension.Uuid;
import dev.sagitta.type.CanonicalExtension.VariableShapeTensor;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The storage and metadata of each canonical extension type, in both directions.
final class CanonicalTypes {
    private CanonicalTypes() {}

    /// Null for a name that is not canonical. An error says what does not suit a name that is.
    static @Nullable CanonicalExtension read(ExtensionType type) {
        DataType storage = type.storage();
        return switch (type.name()) {
            case CanonicalExtension.UUID ->
                storedAs(
                        storage instanceof FixedSizeBinaryType(int size) && size == 16,
                        "fixed_size_binary[16]",
                        new Uuid());
            case CanonicalExtension.JSON -> storedAs(storage instanceof StringType, "a string type", new Json());
            case CanonicalExtension.BOOL8 -> storedAs(isSigned(storage, Byte.SIZE), "int8", new Bool8());
            case CanonicalExtension.OPAQUE -> {
                ExtensionParameters parameters = ExtensionParameters.parse(type.metadata());
                yield new Opaque(parameters.text("type_name"), parameters.text("vendor_name"));
            }
            case CanonicalExtension.FIXED_SHAPE_TENSOR ->
                fixedShape(storage, ExtensionParameters.parse(type.metadata()));
            case CanonicalExtension.VARIABLE_SHAPE_TENSOR ->
                variableShape(storage, ExtensionParameters.parse(type.metadata()));
            case CanonicalExtension.TIMESTAMP_WITH_OFFSET -> withOffset(storage);
            default -> null;
        };
    }

    static ExtensionType of(DataType storage, Opaque opaque) {
        ExtensionParameters parameters =
                new ExtensionParameters().with("type_name", opaque.typeName()).with("vendor_name", opaque.vendorName());
        return new ExtensionType(CanonicalExtension.OPAQUE, storage, parameters.toJson());
    }

    static ExtensionType of(DataType element, FixedShapeTensor tensor) {
        ExtensionParameters parameters =
                withAxes(new ExtensionParameters().with("shape", tensor.shape()), tensor.axes());
        DataType storage = Types.fixedSizeList(element, tensor.axes().size(tensor.shape()));
        return new ExtensionType(CanonicalExtension.FIXED_SHAPE_TENSOR, storage, parameters.toJson());
    }

    /// Without parameters the metadata is `{}`: the format also allows none, but Arrow C++ refuses that.
    static ExtensionType of(DataType element, VariableShapeTensor tensor) {
        ExtensionParameters parameters = withAxes(new ExtensionParameters(), tensor.axes());
        if (tensor.uniformShape().stream().anyMatch(Objects::nonNull)) {
            parameters.with("uniform_shape", tensor.uniformShape());
        }
        DataType storage = Types.struct(
                Field.of("data", Types.list(element)),
                Field.of(
                        "shape",
                        Types.fixedSizeList(Types.int32(), tensor.axes().count())));
        return new ExtensionType(CanonicalExtension.VARIABLE_SHAPE_TENSOR, storage, parameters.toJson());
    }

    private static CanonicalExtension fixedShape(DataType storage, ExtensionParameters parameters) {
        if (!parameters.has("shape")) {
            throw new TypeException("its metadata has no \"shape\"");
        }
        List<Integer> shape = parameters.list("shape", Integer.class);
        TensorAxes axes = axes(shape.size(), parameters);
        int size = axes.size(shape);
        return storedAs(
                storage instanceof FixedSizeListType list && list.size() == size,
                "a fixed-size list of " + size,
                new FixedShapeTensor(shape, axes));
    }

    private static CanonicalExtension variableShape(DataType storage, ExtensionParameters parameters) {
        if (!(hasFields(storage, "data", "shape")
                && storage.children().getFirst().type() instanceof ListType
                && storage.children().getLast().type() instanceof FixedSizeListType(Field size, int dimensions)
                && isSigned(size.type(), Integer.SIZE))) {
            throw wrongStorage("a struct of the list \"data\" and \"shape\", a fixed-size list of int32");
        }
        TensorAxes axes = axes(dimensions, parameters);
        return new VariableShapeTensor(
                parameters.has("uniform_shape")
                        ? parameters.listWithNulls("uniform_shape", Integer.class)
                        : Collections.<@Nullable Integer>nCopies(dimensions, null),
                axes);
    }

    private static CanonicalExtension withOffset(DataType storage) {
        if (!(hasFields(storage, "timestamp", "offset_minutes")
                && storage.children().getFirst().type() instanceof TimestampType timestamp
                && timestamp.zone() != null
                && isSigned(decoded(storage.children().getLast().type()), Short.SIZE))) {
            throw wrongStorage("a struct of \"timestamp\", in UTC, and the int16 \"offset_minutes\"");
        }
        return new TimestampWithOffset(timestamp.unit());
    }

    private static TensorAxes axes(int count, ExtensionParameters parameters) {
        // The format's text has both spellings, and ignoring one would put elements in the wrong places.
        String permutation = parameters.has("permutation") ? "permutation" : "permutations";
        return TensorAxes.of(
                count, parameters.list("dim_names", String.class), parameters.list(permutation, Integer.class));
    }

    private static ExtensionParameters withAxes(ExtensionParameters parameters, TensorAxes axes) {
        if (axes.isPermuted()) {
            parameters.with("permutation", axes.permutation());
        }
        return axes.names().isEmpty() ? parameters : parameters.with("dim_names", axes.names());
    }

    private static DataType decoded(DataType type) {
        return switch (type) {
            case DictionaryType dictionary -> dictionary.values();
            case RunEndType runs -> runs.values().type();
            default -> type;
        };
    }

    private static boolean isSigned(DataType type, int bits) {
        return type instanceof IntType integer && integer.signed() && integer.bits() == bits;
    }

    private static boolean hasFields(DataType type, String first, String second) {
        return type instanceof StructType(List<Field> fields)
                && Schema.of(fields).names().equals(List.of(first, second));
    }

    private static CanonicalExtension storedAs(boolean suits, String expected, CanonicalExtension meaning) {
        if (!suits) {
            throw wrongStorage(expected);
        }
        return meaning;
    }

    private static TypeException wrongStorage(String expected) {
        return new TypeException("its storage should be " + expected);
    }
}
