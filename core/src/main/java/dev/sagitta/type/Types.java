package dev.sagitta.type;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Makes types, under the names that pyarrow uses: `list(struct(Field.of("x", float64())))`.
public final class Types {
    private Types() {}

    public static NullType nulls() {
        return new NullType();
    }

    public static BooleanType bool() {
        return new BooleanType();
    }

    public static IntType int8() {
        return new IntType(8, true);
    }

    public static IntType int16() {
        return new IntType(16, true);
    }

    public static IntType int32() {
        return new IntType(32, true);
    }

    public static IntType int64() {
        return new IntType(64, true);
    }

    public static IntType uint8() {
        return new IntType(8, false);
    }

    public static IntType uint16() {
        return new IntType(16, false);
    }

    public static IntType uint32() {
        return new IntType(32, false);
    }

    public static IntType uint64() {
        return new IntType(64, false);
    }

    public static FloatType float16() {
        return new FloatType(16);
    }

    public static FloatType float32() {
        return new FloatType(32);
    }

    public static FloatType float64() {
        return new FloatType(64);
    }

    /// A decimal of 128 bits, which every reader knows, or of 256 where the precision needs them.
    public static DecimalType decimal(int precision, int scale) {
        return new DecimalType(precision, scale, precision <= DecimalType.maxPrecision(128) ? 128 : 256);
    }

    public static DecimalType decimal32(int precision, int scale) {
        return new DecimalType(precision, scale, 32);
    }

    public static DecimalType decimal64(int precision, int scale) {
        return new DecimalType(precision, scale, 64);
    }

    public static DecimalType decimal128(int precision, int scale) {
        return new DecimalType(precision, scale, 128);
    }

    public static DecimalType decimal256(int precision, int scale) {
        return new DecimalType(precision, scale, 256);
    }

    public static DateType date32() {
        return new DateType(32);
    }

    public static DateType date64() {
        return new DateType(64);
    }

    public static TimeType time(TimeUnit unit) {
        return new TimeType(unit);
    }

    public static TimestampType timestamp(TimeUnit unit) {
        return new TimestampType(unit, null);
    }

    public static TimestampType timestamp(TimeUnit unit, String zone) {
        return new TimestampType(unit, zone);
    }

    public static DurationType duration(TimeUnit unit) {
        return new DurationType(unit);
    }

    public static IntervalType interval(IntervalType.Unit unit) {
        return new IntervalType(unit);
    }

    public static BinaryType binary() {
        return new BinaryType(BinaryKind.PLAIN);
    }

    public static BinaryType largeBinary() {
        return new BinaryType(BinaryKind.LARGE);
    }

    public static BinaryType binaryView() {
        return new BinaryType(BinaryKind.VIEW);
    }

    public static FixedSizeBinaryType fixedSizeBinary(int size) {
        return new FixedSizeBinaryType(size);
    }

    public static StringType string() {
        return new StringType(BinaryKind.PLAIN);
    }

    public static StringType largeString() {
        return new StringType(BinaryKind.LARGE);
    }

    public static StringType stringView() {
        return new StringType(BinaryKind.VIEW);
    }

    public static ListType list(DataType element) {
        return new ListType(item(element), ListType.Kind.LIST);
    }

    public static ListType largeList(DataType element) {
        return new ListType(item(element), ListType.Kind.LARGE_LIST);
    }

    public static ListType listView(DataType element) {
        return new ListType(item(element), ListType.Kind.LIST_VIEW);
    }

    public static ListType largeListView(DataType element) {
        return new ListType(item(element), ListType.Kind.LARGE_LIST_VIEW);
    }

    public static FixedSizeListType fixedSizeList(DataType element, int size) {
        return new FixedSizeListType(item(element), size);
    }

    public static StructType struct(Field... fields) {
        return new StructType(List.of(fields));
    }

    public static MapType map(DataType key, DataType value) {
        return new MapType(
                Field.notNull("entries", struct(Field.notNull("key", key), Field.of("value", value))), false);
    }

    public static UnionType sparseUnion(Field... fields) {
        return new UnionType(UnionType.Mode.SPARSE, List.of(fields));
    }

    public static UnionType denseUnion(Field... fields) {
        return new UnionType(UnionType.Mode.DENSE, List.of(fields));
    }

    public static DictionaryType dictionary(IntType indices, DataType values) {
        return new DictionaryType(indices, values, false);
    }

    public static RunEndType runEndEncoded(IntType runEnds, DataType values) {
        return new RunEndType(Field.notNull("run_ends", runEnds), Field.of("values", values));
    }

    public static ExtensionType uuid() {
        return new ExtensionType(CanonicalExtension.UUID, fixedSizeBinary(16), "");
    }

    public static ExtensionType json() {
        return json(string());
    }

    public static ExtensionType json(StringType storage) {
        return new ExtensionType(CanonicalExtension.JSON, storage, "");
    }

    public static ExtensionType bool8() {
        return new ExtensionType(CanonicalExtension.BOOL8, int8(), "");
    }

    /// Values of the type that the system `vendorName` calls `typeName`.
    public static ExtensionType opaque(DataType storage, String typeName, String vendorName) {
        return CanonicalTypes.of(storage, new CanonicalExtension.Opaque(typeName, vendorName));
    }

    public static ExtensionType fixedShapeTensor(DataType element, int... shape) {
        return fixedShapeTensor(element, IntStream.of(shape).boxed().toList(), List.of(), List.of());
    }

    /// `shape` and `names` are in stored order. Logical dimension `i` is stored dimension `permutation[i]`. The
    /// last two may be empty.
    public static ExtensionType fixedShapeTensor(
            DataType element, List<Integer> shape, List<String> names, List<Integer> permutation) {
        return CanonicalTypes.of(
                element,
                new CanonicalExtension.FixedShapeTensor(shape, TensorAxes.of(shape.size(), names, permutation)));
    }

    public static ExtensionType variableShapeTensor(DataType element, int dimensions) {
        TensorAxes axes = TensorAxes.of(dimensions, List.of(), List.of());
        return CanonicalTypes.of(
                element,
                new CanonicalExtension.VariableShapeTensor(
                        Collections.<@Nullable Integer>nCopies(dimensions, null), axes));
    }

    /// As [#fixedShapeTensor(DataType, List, List, List)], with a null in `uniformShape` for each size that varies.
    public static ExtensionType variableShapeTensor(
            DataType element, List<@Nullable Integer> uniformShape, List<String> names, List<Integer> permutation) {
        return CanonicalTypes.of(
                element,
                new CanonicalExtension.VariableShapeTensor(
                        uniformShape, TensorAxes.of(uniformShape.size(), names, permutation)));
    }

    public static ExtensionType timestampWithOffset(TimeUnit unit) {
        return new ExtensionType(
                CanonicalExtension.TIMESTAMP_WITH_OFFSET,
                struct(Field.notNull("timestamp", timestamp(unit, "UTC")), Field.notNull("offset_minutes", int16())),
                "");
    }

    private static Field item(DataType element) {
        return Field.of("item", element);
    }
}
