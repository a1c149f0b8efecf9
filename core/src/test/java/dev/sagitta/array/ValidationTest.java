package dev.sagitta.array;

import static dev.sagitta.testing.Bytes.hex;
import static dev.sagitta.testing.Bytes.ints;
import static dev.sagitta.testing.Bytes.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.Validation;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.MapType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ValidationTest {
    private static final Int8Array THREE = Int8Array.of(1, 2, 3);
    private static final Field BYTES = Field.of("b", Types.int8());
    private static final DataType RUNS = Types.runEndEncoded(Types.int32(), Types.int8());
    private static final DataType CODES = Types.dictionary(Types.int8(), Types.int8());
    private static final MemorySegment LONG_TEXT = text("abcdefghijklmé");

    /// Parts that have not been checked.
    private record Raw(
            DataType type, long length, MemorySegment validity, List<MemorySegment> buffers, List<Array> children) {
        Raw with(Array... others) {
            return new Raw(type, length, validity, buffers, List.of(others));
        }

        Raw valid(String bits) {
            return new Raw(type, length, hex(bits), buffers, children);
        }

        Array check() {
            return Array.fromBuffers(type, length, validity, buffers, children);
        }
    }

    private static Raw raw(DataType type, long length, MemorySegment... buffers) {
        return new Raw(type, length, null, List.of(buffers), List.of());
    }

    static Stream<Arguments> brokenFlatLayouts() {
        int prefix = 0x64636261;
        return Stream.of(
                arguments(raw(Types.int32(), -1, ints()), "a length of -1"),
                arguments(raw(Types.int32(), 2, ints(1)), "values buffer has 4 bytes, too few for 2 rows"),
                arguments(raw(Types.int64(), 1L << 61, ints(1)), "too few for 2305843009213693952 rows"),
                arguments(raw(Types.int32(), 0), "needs 1 buffers"),
                arguments(raw(Types.bool(), 9, hex("ff")), "too few for 9 rows"),
                arguments(raw(Types.bool(), 9, hex("ffff")).valid("ff"), "validity buffer has 1 bytes"),
                arguments(raw(Types.nulls(), 1).valid("00"), "has no validity bitmap"),
                arguments(raw(Types.string(), 2, ints(0, 1), text("a")), "offsets buffer has 8 bytes"),
                arguments(raw(Types.string(), 1, ints(-1, 1), text("a")), "offsets run from -1 to 1"),
                arguments(raw(Types.binary(), 1, ints(0, 2), text("a")), "but there are 1 bytes"),
                arguments(
                        raw(Types.binary(), 3, ints(0, 2, 1, 2), text("ab")).valid("05"), "row 1: the offsets 2 to 1"),
                arguments(raw(Types.string(), 2, ints(0, 1, 2), hex("61 ff")), "row 1: the text is not valid UTF-8"),
                arguments(raw(Types.string(), 2, ints(0, 1, 2), text("é")), "row 0: the text is not valid UTF-8"),
                arguments(raw(Types.binaryView(), 1, ints(-1, 0, 0, 0)), "row 0: a view has the length -1"),
                arguments(raw(Types.binaryView(), 1, ints(1, 0x61, 0, 1)), "row 0: the padding"),
                arguments(raw(Types.stringView(), 1, ints(1, 0xFF, 0, 0)), "row 0: the text is not valid UTF-8"),
                arguments(raw(Types.binaryView(), 1, ints(13, prefix, 1, 0), LONG_TEXT), "data buffer 1 of 1"),
                arguments(
                        raw(Types.binaryView(), 1, ints(13, prefix, 0, Integer.MAX_VALUE), LONG_TEXT),
                        "does not fit in 15"),
                arguments(raw(Types.binaryView(), 1, ints(13, prefix, 0, 1), LONG_TEXT), "prefix"),
                arguments(
                        raw(Types.stringView(), 1, ints(14, prefix, 0, 0), LONG_TEXT),
                        "row 0: the text is not valid UTF-8"));
    }

    static Stream<Arguments> brokenNestedLayouts() {
        DataType list = Types.list(Types.int8());
        MapType map = Types.map(Types.int8(), Types.int8());
        Array entries =
                Array.fromBuffers(map.entries().type(), 2, null, List.of(), List.of(Int8Array.of(1, null), THREE));
        return Stream.of(
                arguments(raw(list, 1, ints(0, 1)), "needs 1 children, not 0"),
                arguments(raw(list, 1, ints(0, 1)).with(Int32Array.of(1)), "\"item\" should be int8, but is int32"),
                arguments(raw(list, 1, ints(0, 4)).with(THREE), "but there are 3 elements"),
                arguments(
                        raw(Types.listView(Types.int8()), 1, ints(2), ints(2))
                                .valid("00")
                                .with(THREE),
                        "row 0: a list of 2 from element 2"),
                arguments(
                        raw(Types.listView(Types.int8()), 1, ints(2), ints(-1)).with(THREE), "row 0: a list of -1"),
                arguments(raw(Types.fixedSizeList(Types.int8(), 2), 2).with(THREE), "2 lists of 2 need more than 3"),
                arguments(raw(Types.struct(BYTES), 4).with(THREE), "\"b\" has 3 rows, but 4 are needed"),
                arguments(raw(map, 1, ints(0, 2)).with(entries), "null key"),
                arguments(
                        raw(Types.sparseUnion(BYTES), 2, hex("00 80")).with(THREE),
                        "row 1: the union has no type id -128"),
                arguments(
                        raw(Types.denseUnion(BYTES), 1, hex("00"), ints(3)).with(THREE), "row 0: the union's offset 3"),
                arguments(
                        raw(Types.denseUnion(BYTES), 2, hex("00 00"), ints(1, 0))
                                .with(THREE),
                        "row 1: the union's offset 0"),
                arguments(raw(CODES, 1, hex("00")), "the dictionary is missing"),
                arguments(raw(CODES, 2, hex("02 03")).with(THREE), "row 1: the index 3 is outside"),
                arguments(raw(CODES, 1, hex("ff")).with(THREE), "row 0: the index -1 is outside"),
                arguments(raw(RUNS, 3).with(Int32Array.of(2), THREE), "the runs end at row 2"),
                arguments(raw(RUNS, 2).with(Int32Array.of(2, 2), THREE), "run 1 ends at 2, which is not after 2"),
                arguments(raw(RUNS, 2).with(Int32Array.of(1, null, 2), THREE), "a run end is null"),
                arguments(raw(RUNS, 4).with(Int32Array.of(1, 2, 3, 4), THREE), "4 runs have only 3 values"));
    }

    @ParameterizedTest
    @MethodSource({"brokenFlatLayouts", "brokenNestedLayouts"})
    void aBrokenLayoutIsRefusedWithItsCause(Raw raw, String cause) {
        Leaks.assertNone(() -> assertThatThrownBy(raw::check)
                .isInstanceOf(InvalidDataException.class)
                .hasMessageContaining(cause));
    }

    static Stream<Raw> junkUnderANull() {
        return Stream.of(
                        raw(Types.string(), 1, ints(0, 1), hex("ff")),
                        raw(Types.stringView(), 1, ints(99, -1, 99, -1)),
                        raw(CODES, 1, hex("ff")).with(THREE),
                        raw(Types.list(Types.int8()), 1, ints(0, 3)).with(THREE),
                        raw(Types.time(TimeUnit.SECOND), 1, ints(-1)))
                .map(raw -> raw.valid("00"));
    }

    @ParameterizedTest
    @MethodSource("junkUnderANull")
    void whatLiesUnderANullIsNeverFollowed(Raw raw) {
        Array array = raw.check();
        array.validate(Validation.STRICT);
        Array twice = Array.concat(List.of(Array.nulls(raw.type(), 1), array));
        twice.validate(Validation.STRICT);
        assertThat(twice.equals(Array.nulls(raw.type(), 2))).isTrue();
    }

    static Stream<Arguments> outOfRange() {
        return Stream.of(
                arguments(raw(Types.decimal32(2, 0), 1, ints(-100)), "row 0: the stored value -100 has more digits"),
                arguments(raw(Types.date64(), 1, ints(1, 0)), "not a whole number of days"),
                arguments(raw(Types.time(TimeUnit.SECOND), 1, ints(86_400)), "not within a day"));
    }

    @ParameterizedTest
    @MethodSource("outOfRange")
    void onlyStrictValidationChecksRanges(Raw raw, String cause) {
        Array array = raw.check();
        assertThatThrownBy(() -> array.validate(Validation.STRICT)).hasMessageContaining(cause);
    }

    @Test
    void aFaultIsPlacedFromTheBatchDownToTheRow() {
        try (Scope scope = Scope.open()) {
            Array broken = Handles.array(
                    ArrayData.of(Types.string(), 2, null, scope.copyOf(ints(0, 1, 2)), scope.copyOf(hex("61 ff"))));
            Table table = Table.of(
                    RecordBatch.of("who", StructArray.of(List.of("name"), List.of(StringArray.of("a")))),
                    RecordBatch.of("who", StructArray.of(List.of("name"), List.of(broken))));
            table.validate(Validation.CHEAP);
            assertThatThrownBy(table::validate)
                    .hasMessage("batch 1, column \"who\", field \"name\", row 1: the text is not valid UTF-8");
        }
    }

    @Test
    void aWrongNullCountIsFound() {
        try (Scope scope = Scope.open()) {
            Buffer bits = scope.copyOf(hex("01"));
            Array array = Handles.array(new ArrayData(Types.bool(), 3, 0, 1, bits, List.of(bits), List.of(), null));
            assertThatThrownBy(array::validate).hasMessage("the null count is 1, but the validity bitmap marks 2");
        }
    }

    @Test
    void nestingHasALimit() {
        DataType deep = Stream.<DataType>iterate(Types.int8(), Types::list)
                .skip(65)
                .findFirst()
                .orElseThrow();
        assertThatThrownBy(Array.nulls(deep, 1)::validate).hasMessageContaining("nested more than 64 deep");
    }
}
