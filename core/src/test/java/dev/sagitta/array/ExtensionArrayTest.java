package dev.sagitta.array;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.Validation;
import dev.sagitta.core.ValueException;
import dev.sagitta.testing.Leaks;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.Field;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExtensionArrayTest {
    private static final UUID ID = UUID.fromString("00112233-4455-6677-8899-aabbccddeeff");
    private static final Instant NOON = Instant.parse("2025-01-01T12:00:00Z");

    static Stream<DataType> nestedCanonicalTypes() {
        return RandomData.canonicalTypes().stream()
                .flatMap(type -> Stream.of(
                        type,
                        Types.list(type),
                        Types.struct(Field.of("x", type)),
                        Types.map(Types.string(), type),
                        Types.dictionary(Types.int16(), type),
                        Types.runEndEncoded(Types.int32(), type),
                        Types.denseUnion(Field.of("x", type))));
    }

    @ParameterizedTest
    @MethodSource("nestedCanonicalTypes")
    void javaValuesComeBackAndCanBeAppendedAgain(DataType type) {
        RandomData data = new RandomData(1);
        List<Object> values = data.values(type, 60);
        Leaks.assertNone(() -> {
            try (ChunkedArray chunks = data.chunked(type, values);
                    Array array = chunks.combine();
                    Array again = Array.from(type, array.toList())) {
                array.validate(Validation.STRICT);
                assertThat(RandomData.comparable(array.toList())).isEqualTo(RandomData.comparable(values));
                assertThat(again.equals(array)).isTrue();
            }
        });
    }

    /// The strings are those that pyarrow 25 writes.
    @Test
    void metadataIsWrittenAsPyarrowWritesIt() {
        assertThat(Stream.of(Types.uuid(), Types.json(), Types.bool8()).map(ExtensionType::metadata))
                .containsOnly("");
        assertThat(Types.opaque(Types.binary(), "ge\"o\n北", "Post/GIS").metadata())
                .isEqualTo("{\"type_name\":\"ge\\\"o\\n北\",\"vendor_name\":\"Post/GIS\"}");
        assertThat(Types.fixedShapeTensor(Types.int32(), 2, 3).metadata()).isEqualTo("{\"shape\":[2,3]}");
        assertThat(Types.fixedShapeTensor(Types.int32()).metadata()).isEqualTo("{\"shape\":[]}");
        assertThat(Types.fixedShapeTensor(Types.int32(), List.of(2, 3), List.of("a", "b"), List.of(1, 0))
                        .metadata())
                .isEqualTo("{\"shape\":[2,3],\"permutation\":[1,0],\"dim_names\":[\"a\",\"b\"]}");
        assertThat(Types.variableShapeTensor(Types.int32(), 2).metadata()).isEqualTo("{}");
        assertThat(Types.variableShapeTensor(Types.int32(), Arrays.asList(2, null), List.of("a", "b"), List.of(1, 0))
                        .metadata())
                .isEqualTo("{\"permutation\":[1,0],\"dim_names\":[\"a\",\"b\"],\"uniform_shape\":[2,null]}");
    }

    @Test
    void aUuidIsStoredBigEndian() {
        UuidArray ids = UuidArray.of(new UUID(0, 0), ID).slice(1);
        assertThat(ids.get(0)).isEqualTo(ID);
        assertThat(HexFormat.of().formatHex((byte[]) ids.storage().getObject(0)))
                .isEqualTo("00112233445566778899aabbccddeeff");
        assertThat(Scalar.of(ID).type()).isEqualTo(Types.uuid());
        assertThat(Scalar.of(ID).value()).isEqualTo(ID);
    }

    @Test
    void anyByteButZeroIsTrue() {
        assertThat(ExtensionArray.of(Types.bool8(), Int8Array.of(0, 1, -7, null))
                        .toList())
                .containsExactly(false, true, true, null);
        assertThat(Bool8Array.of(true, false).storage().toString())
                .isEqualTo(Int8Array.of(1, 0).toString());
    }

    @Test
    void jsonIsTextInAnyStringLayout() {
        assertThat(Array.ofValues(Types.json(Types.stringView()), "[1]")
                        .as(JsonArray.class)
                        .get(0))
                .isEqualTo("[1]");
    }

    @Test
    void opaqueNamesItsTypeAndIgnoresOtherKeys() {
        String metadata = "{\"more\": {\"a\": [1.5]}, \"type_name\": \"varray\", \"vendor_name\": \"Oracle\"}";
        OpaqueArray array = Array.nulls(new ExtensionType("arrow.opaque", Types.nulls(), metadata), 2)
                .as(OpaqueArray.class);
        assertThat(List.of(array.typeName(), array.vendorName())).containsExactly("varray", "Oracle");
        assertThat(array.type().metadata()).isEqualTo(metadata);
    }

    @ParameterizedTest
    @ValueSource(strings = {"permutation", "permutations"})
    void aPermutedTensorIsReadByLogicalIndex(String key) {
        String metadata = "{ \"shape\": [2, 3, 4], \"dim_names\": [\"x\", \"y\", \"z\"], \"" + key + "\": [2, 0, 1]}";
        ExtensionType type =
                new ExtensionType("arrow.fixed_shape_tensor", Types.fixedSizeList(Types.int32(), 24), metadata);
        TensorArray array =
                Array.ofValues(type, (Object) IntStream.range(0, 24).toArray()).as(TensorArray.class);
        Tensor tensor = array.get(0);
        assertThat(tensor.shape()).containsExactly(4, 2, 3);
        assertThat(tensor.dimensionNames()).containsExactly("z", "x", "y");
        assertThat(tensor.get(3, 1, 0)).isEqualTo(1 * 12 + 0 * 4 + 3);
        assertThat(tensor.values()).isEqualTo(array.values(0).toList()).startsWith(0, 1, 2);
        assertThat(type.matches(Types.fixedShapeTensor(
                        Types.int32(), List.of(2, 3, 4), List.of("x", "y", "z"), List.of(2, 0, 1))))
                .isTrue();
        assertThat(type.matches(Types.fixedShapeTensor(Types.int32(), 2, 3, 4))).isFalse();
        assertThatThrownBy(() -> tensor.get(0, 2, 0))
                .hasMessage("there is no element [0, 2, 0] in the shape [4, 2, 3]");
    }

    @Test
    void aTensorIsLaidOutAsItsTypeSays() {
        Tensor matrix = Tensor.of(new int[] {1, 2, 3, 4, 5, 6}, 2, 3);
        DataType byColumn =
                Types.fixedShapeTensor(Types.int32(), List.of(3, 2), List.of("column", "row"), List.of(1, 0));
        Tensor stored = Array.ofValues(byColumn, matrix).as(TensorArray.class).get(0);
        assertThat(stored.values()).containsExactly(1, 4, 2, 5, 3, 6);
        assertThat(stored).isEqualTo(matrix).hasSameHashCodeAs(matrix).hasToString("2x3 [1, 2, 3, 4, 5, 6]");
        assertThat(matrix.permute(1, 0)).isEqualTo(Tensor.of(List.of(1, 4, 2, 5, 3, 6), 3, 2));
        assertThat(Scalar.of(stored).value()).isEqualTo(matrix);
        assertThatThrownBy(() -> Array.ofValues(byColumn, matrix.permute(1, 0)))
                .hasMessageContaining("does not fit the shape [3, 2]");
        assertThatThrownBy(() -> Array.ofValues(byColumn, matrix.withDimensionNames("column", "row")))
                .hasMessageContaining("has the dimensions [column, row], not [row, column]");
    }

    @Test
    void aTensorWhoseShapeDoesNotSuitItsDataIsInvalid() {
        ExtensionType type = Types.variableShapeTensor(Types.int32(), 2);
        Array storage = Array.ofValues(
                type.storage(),
                List.of(List.of(1), List.of(2, 2)),
                List.of(List.of(1), List.of(-1, -1)),
                List.of(List.of(), List.of(65536, 65536)),
                Arrays.asList(null, List.of(0, 0)),
                List.of(List.of(), Arrays.asList(0, null)));
        ExtensionArray tensors = ExtensionArray.of(type, storage);
        LongStream.range(0, 5)
                .forEach(row -> assertThatThrownBy(() -> tensors.getObject(row))
                        .isInstanceOf(InvalidDataException.class)
                        .hasMessageStartingWith("row " + row + ": a tensor is malformed"));
    }

    static List<DataType> offsetTypes() {
        return List.of(
                Types.int16(),
                Types.dictionary(Types.int8(), Types.int16()),
                Types.runEndEncoded(Types.int16(), Types.int16()));
    }

    @ParameterizedTest
    @MethodSource("offsetTypes")
    void aTimestampKeepsItsOffsetInAnyEncoding(DataType offsets) {
        DataType storage = Types.struct(
                Field.of("timestamp", Types.timestamp(TimeUnit.SECOND, "UTC")), Field.of("offset_minutes", offsets));
        Array array = Array.ofValues(
                        new ExtensionType("arrow.timestamp_with_offset", storage, ""),
                        null,
                        OffsetDateTime.parse("2025-01-01T05:00-07:00"),
                        List.of(NOON, 330),
                        Arrays.asList(NOON, null),
                        Arrays.asList(null, 60))
                .slice(1, 4);
        assertThat(array.toList().toString())
                .isEqualTo("[2025-01-01T05:00-07:00, 2025-01-01T17:30+05:30, 2025-01-01T12:00Z, null]");
        assertThat(array.isNull(3)).isTrue();
        assertThat(array.nullCount()).isOne();
    }

    @Test
    void anOffsetMustBeWholeMinutesThatJavaHolds() {
        DataType type = Types.timestampWithOffset(TimeUnit.SECOND);
        assertThatThrownBy(() -> Array.ofValues(type, NOON.atOffset(ZoneOffset.ofTotalSeconds(61))))
                .hasMessageContaining("the offset +00:01:01 does not fit");
        assertThatThrownBy(() -> Array.ofValues(type, List.of(NOON, 5000)).getObject(0))
                .isInstanceOf(ValueException.class)
                .hasMessageContaining("5000 minutes");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                       | has no "shape"
            {"shape": [2, 2]                         | not valid JSON
            {"shape": [4], "shape": [4]}             | not valid JSON
            {"shape": [4]} {}                        | not one JSON object
            [4]                                      | not one JSON object
            {"shape": 4}                             | not a list of 32-bit integers
            {"shape": [4.0]}                         | not a list of 32-bit integers
            {"shape": [null]}                        | not a list of 32-bit integers
            {"shape": [4294967300]}                  | not a list of 32-bit integers
            {"shape": [-2, -2]}                      | is not a shape
            {"shape": [1073741825, 4]}               | more than 2147483647 elements
            {"shape": [5]}                           | should be a fixed-size list of 5
            {"shape": [2, 2], "permutation": [1, 1]} | not a permutation
            {"shape": [2, 2], "permutation": [0]}    | not a permutation
            {"shape": [2, 2], "dim_names": ["x"]}    | 1 names do not suit 2 dimensions
            """)
    void unsuitableMetadataPassesThroughAndSaysWhy(String metadata, String cause) {
        assertPlain(
                new ExtensionType("arrow.fixed_shape_tensor", Types.fixedSizeList(Types.int8(), 4), metadata), cause);
    }

    @Test
    void hugeMetadataIsRefusedQuickly() {
        assertPlain(new ExtensionType("arrow.opaque", Types.int8(), "{\"a\":" + "[".repeat(60_000)), "not valid JSON");
        assertPlain(new ExtensionType("arrow.opaque", Types.int8(), " ".repeat(70_000)), "more than 65536 characters");
        DataType storage = Types.variableShapeTensor(Types.int8(), 1).storage();
        storage = Types.struct(
                storage.children().getFirst(), Field.of("shape", Types.fixedSizeList(Types.int32(), 1000)));
        assertPlain(new ExtensionType("arrow.variable_shape_tensor", storage, ""), "0 to 64 dimensions");
    }

    @ParameterizedTest
    @ValueSource(strings = {"uuid", "json", "bool8", "variable_shape_tensor", "timestamp_with_offset"})
    void unsuitableStoragePassesThroughAndSaysWhy(String name) {
        ExtensionType type = new ExtensionType("arrow." + name, Types.int32(), "");
        assertPlain(type, "its storage should be");
        assertThat(Array.ofValues(type, 7).getObject(0)).isEqualTo(7);
    }

    private static void assertPlain(ExtensionType type, String cause) {
        Array array = Array.nulls(type, 1);
        assertThat(array.getClass()).isEqualTo(ExtensionArray.class);
        assertThat(array.type()).isEqualTo(type);
        assertThatThrownBy(() -> array.as(TensorArray.class))
                .isInstanceOf(TypeException.class)
                .hasMessageStartingWith(type.name())
                .hasMessageContaining(cause);
    }
}
