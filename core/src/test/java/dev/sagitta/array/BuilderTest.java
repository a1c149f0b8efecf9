package dev.sagitta.array;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.core.Allocator;
import dev.sagitta.core.ClosedException;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.MemoryLimitException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.Validation;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.testing.Leaks;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.FixedSizeListType;
import dev.sagitta.type.RunEndType;
import dev.sagitta.type.Types;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BuilderTest {
    @Test
    void nestedRowsAreBuiltWithoutBoxing() {
        ListBuilder<ListArray> paths =
                ListArray.builder(Types.struct(Field.of("x", Types.float64()), Field.of("seen", Types.bool())));
        StructBuilder points = paths.elements().asStructs();
        for (int i = 0; i < 2; i++) {
            points.field("x").asFloats().append(i + 0.5);
            points.field(1).asBooleans().append(i == 0);
            points.endStruct();
        }
        paths.endList().endList().appendNull();
        assertThat(paths.build().toList()).hasToString("[[{x=0.5, seen=true}, {x=1.5, seen=false}], [], null]");
        assertThatThrownBy(() -> points.field(0).asIntegers())
                .hasMessage("this is a builder of float64, not of integers");
        assertThatThrownBy(points::build).hasMessageContaining("part of another");
    }

    @Test
    void aHalfMadeRowIsNeverBuilt() {
        ListBuilder<ListArray> lists = ListArray.builder(Types.int8());
        lists.elements().asIntegers().append(1);
        assertThatThrownBy(lists::build).hasMessageContaining("endList was not called");
        assertThat(lists.endList().build().toList()).hasToString("[[1]]");

        StructBuilder rows =
                StructArray.builder(Types.struct(Field.of("a", Types.int8()), Field.of("b", Types.int8())));
        rows.field("a").append(1);
        assertThatThrownBy(rows::endStruct).hasMessage("row 0: each field needs exactly one value before endStruct");
        assertThat(rows.appendRow(2, null).build().toList()).hasToString("[{a=2, b=null}]");
    }

    static Stream<DataType> childTypes() {
        Field strict = Field.notNull("v", Types.int32());
        return Stream.concat(
                IntStream.range(0, 60).mapToObj(seed -> new RandomData(seed).type(2)),
                Stream.of(
                        Types.sparseUnion(strict),
                        Types.denseUnion(strict),
                        new RunEndType(Field.notNull("ends", Types.int32()), strict)));
    }

    @ParameterizedTest
    @MethodSource("childTypes")
    void aParentMayBeNullWhateverItsChildAllows(DataType child) {
        for (Field field : List.of(Field.notNull("c", child), Field.of("c", child))) {
            for (DataType type : List.of(Types.struct(field), new FixedSizeListType(field, 2))) {
                Array array = Array.ofValues(type, null, null);
                array.validate(Validation.STRICT);
                assertThat(array.nullCount()).isEqualTo(2);
                if (!field.nullable() && Layout.of(child).hasValidity()) {
                    assertThat(array.children().getFirst().validityBuffer()).isEmpty();
                }
            }
        }
    }

    @Test
    void bulkAppendsConvertAndAreAllOrNothing() {
        IntegerBuilder<Int16Array> shorts =
                Int16Array.builder().appendAll(new byte[] {-1}).appendAll(new short[] {2, 3});
        assertThatThrownBy(() -> shorts.appendAll(new long[] {4, 1 << 20}))
                .hasMessage("row 4: 1048576 does not fit int16");
        assertThat(shorts.appendAll(new int[] {5}).build().toArray()).containsExactly(-1, 2, 3, 5);
        assertThatThrownBy(() -> UInt32Array.builder().appendAll(new int[] {-1}))
                .hasMessageContaining("-1 does not fit");
        FloatBuilder<Float32Array> floats =
                Float32Array.builder().appendAll(new float[] {1}).appendAll(new double[] {2});
        assertThatThrownBy(() -> floats.appendAll(new double[] {3, 1e300}))
                .hasMessage("row 3: 1.0E300 does not fit float32");
        assertThat(floats.build().toArray()).containsExactly(1, 2);
        assertThat(BooleanArray.of(new boolean[] {true, false}).toList()).containsExactly(true, false);
    }

    @Test
    void aPrimitiveLongIsNotRoundedIntoAFloat() {
        assertThatThrownBy(() -> Float64Array.builder().append((1L << 53) + 1))
                .hasMessage("row 0: 9007199254740993 does not fit float64");
        assertThat(Float64Array.builder().append(3).append(1L << 60).build().toArray())
                .containsExactly(3, 0x1p60);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 63, 64, 65, 127, 128, 129, 300})
    void bitsSurviveARefusalAtAnyRow(int kept) {
        RandomData data = new RandomData(kept);
        for (int dropped : new int[] {0, 1, 63, 64, 200}) {
            List<Object> values = data.values(Types.bool(), kept);
            List<Object> refused = data.values(Types.bool(), dropped);
            refused.add("no");
            ArrayBuilder<BooleanArray> builder = BooleanArray.builder().appendAll(values);
            assertThatThrownBy(() -> builder.appendAll(refused)).isInstanceOf(TypeException.class);
            List<Boolean> more = Collections.nCopies(dropped, true);
            values.addAll(more);
            assertThat(builder.appendAll(more).build().toList()).isEqualTo(values);
        }
    }

    @ParameterizedTest
    @MethodSource("childTypes")
    void runningOutOfMemoryLosesNothing(DataType type) {
        List<Object> values = new RandomData(7)
                .values(type, 70).stream().filter(Objects::nonNull).collect(Collectors.toList());
        for (int room = 0; room < 3000; room += 256) {
            Allocator allocator = Allocator.create(
                    Allocator.Options.defaults().withLimit(1 << 20).withCollect(false));
            long ballast = (1 << 20) - room;
            ExecutionContext.current().withAllocator(allocator).run(() -> buildUnderPressure(type, values, ballast));
            assertThat(allocator.stats().usedBytes()).isZero();
        }
    }

    private static void buildUnderPressure(DataType type, List<Object> values, long ballast) {
        try (ArrayBuilder<?> builder = ArrayBuilder.of(type)) {
            Array array;
            try (Scope scope = Scope.open()) {
                scope.allocate(ballast);
                values.forEach(builder::append);
                array = builder.build();
            } catch (MemoryLimitException _) {
                array = builder.appendAll(values.subList((int) builder.length(), values.size()))
                        .build();
            }
            array.validate();
            assertThat(RandomData.comparable(array.toList())).isEqualTo(RandomData.comparable(values));
            array.close();
        }
    }

    @Test
    void aBuilderStartsAgainAfterBuildAndEndsWithClose() {
        Leaks.assertNone(() -> {
            ArrayBuilder<?> words = ArrayBuilder.of(Types.dictionary(Types.int8(), Types.stringView()));
            try (Array first = words.append("a rather long word").appendNull().build();
                    Array second = words.append("b").build()) {
                words.append("another long word").close();
                assertThat(first.toList()).hasToString("[a rather long word, null]");
                assertThat(second.as(DictionaryArray.class).dictionary().toList())
                        .hasToString("[b]");
            }
            assertThatThrownBy(() -> words.append("c")).isInstanceOf(ClosedException.class);
        });
        IntegerBuilder<Int8Array> bytes = Int8Array.builder().append(1);
        bytes.close();
        assertThatThrownBy(() -> bytes.append(2)).isInstanceOf(ClosedException.class);
    }

    @Test
    void encodingBuildersAreNotFooledByAValueThatChanges() {
        for (DataType type : List.of(
                Types.dictionary(Types.int8(), Types.list(Types.int32())),
                Types.runEndEncoded(Types.int16(), Types.list(Types.int32())))) {
            AtomicInteger counter = new AtomicInteger(1);
            Object[] reused = {counter, 1};
            ArrayBuilder<?> builder = ArrayBuilder.of(type).append(reused);
            reused[1] = 2;
            builder.append(reused);
            counter.set(3);
            assertThat(builder.append(reused).build().toList()).hasToString("[[1, 1], [1, 2], [3, 2]]");
        }
    }

    @Test
    void indicesAndRunEndsThatWouldOverflowAreRefused() {
        ArrayBuilder<?> codes = ArrayBuilder.of(Types.dictionary(Types.int8(), Types.int32()))
                .appendAll(IntStream.range(0, 128).boxed().toList());
        assertThatThrownBy(() -> codes.append(128))
                .hasMessage("row 128: more than 128 different values need wider indices than int8");
        assertThat(codes.append(127).build().getObject(128)).isEqualTo(127);
        ArrayBuilder<?> runs = ArrayBuilder.of(Types.runEndEncoded(Types.int16(), Types.bool()))
                .appendAll(Collections.nCopies(Short.MAX_VALUE, true));
        assertThatThrownBy(() -> runs.append(true)).hasMessageContaining("32768 rows are too many");
    }

    @Test
    void aUnionTakesAValueForANamedField() {
        UnionArray union = UnionArray.builder(
                        Types.sparseUnion(Field.of("a", Types.int32()), Field.of("b", Types.int32())))
                .append("b", 1)
                .append(0, 2)
                .append("b", null)
                .build();
        assertThat(LongStream.range(0, 3).mapToInt(union::fieldIndex)).containsExactly(1, 0, 1);
        assertThat(union.toList()).containsExactly(1, 2, null);
    }

    @Test
    void repeatedNamesAndKeysSurvive() {
        DataType twins = Types.struct(Field.of("a", Types.int32()), Field.of("a", Types.int32()));
        for (Array array : List.of(
                Array.ofValues(twins, List.of(1, 2)),
                Array.ofValues(
                        Types.map(Types.string(), Types.int32()), List.of(Map.entry("a", 1), Map.entry("a", 2))))) {
            assertThat(Array.from(array.type(), array.toList()).toList()).hasToString("[{a=1, a=2}]");
        }
    }

    @Test
    void viewsSpillIntoFurtherDataBuffers() {
        List<String> values = IntStream.range(0, 5)
                .mapToObj(i -> String.valueOf(i).repeat(5 << 20))
                .toList();
        try (Array views = Array.from(Types.stringView(), values)) {
            assertThat(views.buffers()).hasSizeGreaterThan(2);
            assertThat(views.toList().equals(values)).isTrue();
        }
    }
}
