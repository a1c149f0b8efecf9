package dev.sagitta.array;

import static dev.sagitta.testing.Bytes.hex;
import static dev.sagitta.testing.Bytes.ints;
import static dev.sagitta.testing.Bytes.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.core.Allocator;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.Types;
import dev.sagitta.type.UnionType;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// The buffers of built arrays, against the examples of the columnar format's specification. Where it leaves a slot
/// unspecified, ours must be zero, although fresh memory here is not.
class LayoutTest {

    @Test
    void integers() {
        check(Types.int32(), Arrays.asList(1, null, 2, 4, 8), array -> assertParts(array, "1d", ints(1, 0, 2, 4, 8)));
        check(Types.int32(), List.of(1, 2, 3, 4, 8), array -> assertParts(array, null, ints(1, 2, 3, 4, 8)));
    }

    @Test
    void booleansGoLowestBitFirst() {
        check(
                Types.bool(),
                Arrays.asList(false, true, null, true, false, true, false, false, true),
                array -> assertParts(array, "fb 01", hex("2a 01 00 00 00 00 00 00")));
    }

    @Test
    void numbersAreLittleEndian() {
        check(Types.float16(), List.of(1.0, -2.0), array -> assertParts(array, null, hex("003c 00c0")));
        check(
                Types.decimal128(5, 2),
                List.of(new BigDecimal("-2.56")),
                array -> assertParts(array, null, hex("00" + "ff".repeat(15))));
        check(
                Types.date64(),
                List.of(LocalDate.of(1970, 1, 2)),
                array -> assertParts(array, null, ints(86_400_000, 0)));
        check(
                Types.interval(IntervalType.Unit.DAY_TIME),
                List.of(new Interval(0, 1, -2_000_000)),
                array -> assertParts(array, null, ints(1, -2)));
        check(
                Types.interval(IntervalType.Unit.MONTH_DAY_NANO),
                List.of(new Interval(1, -2, 3)),
                array -> assertParts(array, null, ints(1, -2, 3, 0)));
    }

    @Test
    void strings() {
        List<String> names = Arrays.asList("joe", null, null, "mark");
        check(Types.string(), names, array -> assertParts(array, "09", ints(0, 3, 3, 3, 7), text("joemark")));
        check(
                Types.largeString(),
                names,
                array -> assertParts(array, "09", MemorySegment.ofArray(new long[] {0, 3, 3, 3, 7}), text("joemark")));
        check(Types.string(), List.of(), array -> assertParts(array, null, ints(0), text("")));
    }

    @Test
    void viewsHoldUpToTwelveBytesInline() {
        check(
                Types.stringView(),
                Arrays.asList("abc", null, "abcdefghijkl", "abcdefghijklm", "zyxwvutsrqponm"),
                array -> assertParts(
                        array,
                        "1d",
                        hex("03000000 61626300 00000000 00000000" + "00".repeat(16)
                                + "0c000000 61626364 65666768 696a6b6c" + "0d000000 61626364 00000000 00000000"
                                + "0e000000 7a797877 00000000 0d000000"),
                        text("abcdefghijklmzyxwvutsrqponm")));
    }

    @Test
    void lists() {
        List<?> lists = Arrays.asList(List.of(12, -7, 25), null, List.of(0, -127, 127, 50), List.of());
        check(Types.list(Types.int8()), lists, array -> {
            assertParts(array, "0d", ints(0, 3, 3, 7, 7));
            assertParts(array.children().getFirst(), null, hex("0c f9 19 00 81 7f 32"));
        });
        check(Types.listView(Types.int8()), lists, array -> {
            assertThat(bytes(array.buffers().getFirst())).startsWith(bytes(ints(0, 3, 3, 7)));
            assertThat(bytes(array.buffers().getLast())).isEqualTo(bytes(ints(3, 0, 4, 0)));
        });
    }

    @Test
    void listsOfLists() {
        List<?> lists = List.of(
                List.of(List.of(1, 2), List.of(3, 4)),
                Arrays.asList(List.of(5, 6, 7), null, List.of(8)),
                List.of(List.of(9, 10)));
        check(Types.list(Types.list(Types.int8())), lists, array -> {
            assertParts(array, null, ints(0, 2, 5, 6));
            assertParts(array.children().getFirst(), "37", ints(0, 2, 4, 7, 7, 8, 10));
        });
    }

    @Test
    void listViewsMayBeOutOfOrderAndShareValues() {
        Array array = Array.fromBuffers(
                Types.listView(Types.int8()),
                5,
                hex("1d"),
                List.of(ints(4, 7, 0, 0, 3), ints(3, 0, 4, 0, 2)),
                List.of(Int8Array.of(0, -127, 127, 50, 12, -7, 25)));
        assertThat(array.toList()).hasToString("[[12, -7, 25], null, [0, -127, 127, 50], [], [50, 12]]");
    }

    @Test
    void aNullFixedSizeListStillHasItsSlots() {
        check(
                Types.fixedSizeList(Types.uint8(), 4),
                Arrays.asList(List.of(192, 168, 0, 12), null, List.of(192, 168, 0, 25)),
                array -> {
                    assertParts(array, "05");
                    assertParts(array.children().getFirst(), "0f 0f", hex("c0a8000c 00000000 c0a80019"));
                });
    }

    @Test
    void structs() {
        DataType type = Types.struct(Field.of("name", Types.string()), Field.of("age", Types.int32()));
        check(type, Arrays.asList(List.of("joe", 1), Arrays.asList(null, 2), null, List.of("mark", 4)), array -> {
            assertParts(array, "0b");
            assertParts(array.children().get(0), "09", ints(0, 3, 3, 3, 7), text("joemark"));
            assertParts(array.children().get(1), "0b", ints(1, 2, 0, 4));
        });
    }

    @Test
    void unions() {
        Field[] fields = {Field.of("f", Types.float32()), Field.of("i", Types.int32())};
        List<?> values = Arrays.asList(1.2f, null, 3.4f, 5);
        check(Types.denseUnion(fields), values, array -> {
            assertParts(array, null, hex("00 00 00 01"), ints(0, 1, 2, 0));
            assertParts(array.children().get(0), "05", MemorySegment.ofArray(new float[] {1.2f, 0, 3.4f}));
            assertParts(array.children().get(1), null, ints(5));
        });
        check(new UnionType(UnionType.Mode.SPARSE, List.of(fields), List.of(7, 3)), values, array -> {
            assertParts(array, null, hex("07 07 07 03"));
            assertParts(array.children().get(1), "08", ints(0, 0, 0, 5));
        });
    }

    @Test
    void dictionaries() {
        check(
                Types.dictionary(Types.int32(), Types.string()),
                Arrays.asList("foo", "bar", "foo", "bar", null, "baz"),
                array -> {
                    assertParts(array, "2f", ints(0, 1, 0, 1, 0, 2));
                    assertParts(
                            array.as(DictionaryArray.class).dictionary(), null, ints(0, 3, 6, 9), text("foobarbaz"));
                });
    }

    @Test
    void runs() {
        check(
                Types.runEndEncoded(Types.int32(), Types.float32()),
                Arrays.asList(1f, 1f, 1f, 1f, null, null, 2f),
                array -> {
                    assertParts(array, null);
                    assertParts(array.children().get(0), null, ints(4, 6, 7));
                    assertParts(array.children().get(1), "05", MemorySegment.ofArray(new float[] {1, 0, 2}));
                });
    }

    private static void check(DataType type, List<?> values, Consumer<Array> assertions) {
        Allocator filling = Allocator.create(Allocator.Options.defaults().withDebug(true));
        try (Array array = ExecutionContext.current().withAllocator(filling).call(() -> Array.from(type, values))) {
            assertions.accept(array);
        }
    }

    private static void assertParts(Array array, String validity, MemorySegment... buffers) {
        assertThat(array.validityBuffer().map(LayoutTest::bytes).orElse(null))
                .isEqualTo(validity == null ? null : Arrays.copyOf(bytes(hex(validity)), Long.BYTES));
        assertThat(array.buffers().stream().map(LayoutTest::bytes).toArray())
                .isEqualTo(Stream.of(buffers).map(LayoutTest::bytes).toArray());
    }

    private static byte[] bytes(MemorySegment segment) {
        return segment.toArray(ValueLayout.JAVA_BYTE);
    }
}
