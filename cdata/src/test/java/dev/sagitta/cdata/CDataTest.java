package dev.sagitta.cdata;

import static dev.sagitta.cdata.Foreign.setWord;
import static dev.sagitta.cdata.Foreign.word;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.core.Allocator;
import dev.sagitta.core.ClosedException;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CDataTest {
    private final Foreign foreign = new Foreign();

    @Test
    void everyTypeComesBackWholeAndSlicedOverTheSameBuffers() {
        for (int seed = 0; seed < 300; seed++) {
            RandomData data = new RandomData(seed);
            Array whole = data.array(data.type(3), 20);
            for (Array array : List.of(whole, whole.slice(3, 11), whole.slice(7, 0))) {
                try (CSchema type = CSchema.of(array.type());
                        CArray struct = seed % 2 == 0 ? CArray.allocate() : CArray.allocateDevice();
                        Scope scope = Scope.open()) {
                    struct.put(array);
                    Array back = struct.takeArray(type);
                    back.validate();
                    assertThat(back.type()).isEqualTo(array.type());
                    assertThat(back).isEqualTo(array);
                    assertThat(addresses(scope.pin(array))).containsAll(addresses(scope.pin(back)));
                    assertThat(type.isReleased() && struct.isReleased()).isTrue();
                }
            }
        }
    }

    @Test
    void tablesKeepTheirSchemaThroughStreams() {
        for (int seed = 0; seed < 50; seed++) {
            RandomData data = new RandomData(seed);
            Table table = data.table(data.schema(3, 2).withMetadata(Metadata.of("k", "v\0\udcff")), 30)
                    .slice(2, 25);
            try (CStream struct = seed % 2 == 0 ? CStream.allocate() : CStream.allocateDevice()) {
                struct.put(table.stream());
                Table back = struct.take().toTable();
                assertThat(back.schema()).isEqualTo(table.schema());
                assertThat(back).isEqualTo(table);
                struct.put(table.column(0));
                assertThat(struct.takeColumn()).isEqualTo(table.column(0));
            }
        }
    }

    @Test
    void formatStringsAreThoseOfTheSpecification() {
        Map.of(
                        Types.float16(), "e",
                        Types.uint32(), "I",
                        Types.decimal128(19, 10), "d:19,10",
                        Types.decimal256(40, -2), "d:40,-2,256",
                        Types.timestamp(TimeUnit.MICROSECOND), "tsu:",
                        Types.timestamp(TimeUnit.MILLISECOND, "+01:00"), "tsm:+01:00",
                        Types.duration(TimeUnit.NANOSECOND), "tDn",
                        Types.dictionary(Types.int16(), Types.string()), "s",
                        Types.largeListView(Types.int8()), "+vL",
                        Types.denseUnion(Field.of("a", Types.bool()), Field.of("b", Types.bool())), "+ud:0,1")
                .forEach((type, format) -> {
                    try (CSchema schema = CSchema.of(type)) {
                        assertThat(Buffer.ALL.getString(word(schema.address(), 0)))
                                .isEqualTo(format);
                    }
                });
    }

    @Test
    void offsetsCountAtEveryLevel() {
        long digits = foreign.ints(0, 1, 2, 3, 4, 5, 6, 7, 8, 9);
        assertThat(take(foreign.array(2, 8, new long[] {0, digits}), Types.int32()))
                .containsExactly(8, 9);
        long[] strings = {0, foreign.ints(1, 2, 3), foreign.text("abcd")};
        assertThat(take(foreign.array(2, 0, strings), Types.string())).containsExactly("b", "c");
        long struct = foreign.array(2, 3, new long[] {0}, foreign.array(8, 1, new long[] {0, digits}));
        assertThat(take(struct, Types.struct(Field.of("a", Types.int32()))).toString())
                .isEqualTo("[{a=4}, {a=5}]");
    }

    @Test
    void aDecimalNeedNotBeAlignedButOursAre() {
        long words = foreign.words(5, 0, 5, 0);
        long odd = words % 16 == 8 ? words : foreign.words(0, 5, 0) + 8;
        assertThat(take(foreign.array(1, 0, new long[] {0, odd}), Types.decimal128(5, 1)))
                .containsExactly(new BigDecimal("0.5"));
        try (CArray struct = CArray.of(Array.from(Types.decimal128(5, 1), List.of(BigDecimal.ONE)))) {
            assertThat(word(word(struct.address(), Foreign.BUFFERS), 1) % 16).isZero();
        }
    }

    @Test
    void emptyStringsHaveOneOffset() {
        try (CArray struct =
                CArray.of(Array.from(Types.string(), List.of("a", "b")).slice(1, 0))) {
            assertThat(word(struct.address(), Foreign.OFFSET)).isZero();
            assertThat((int) word(word(word(struct.address(), Foreign.BUFFERS), 1), 0))
                    .isZero();
        }
        assertThat(take(foreign.array(0, 5, new long[] {0, 0, 0}), Types.string()))
                .isEmpty();
    }

    @Test
    void theProducerIsReleasedOnceAfterTheLastUse() {
        Array all = CArray.at(foreign.array(2, 0, new long[] {0, foreign.ints(1, 2)}))
                .takeArray(Types.int32());
        try (CArray again = CArray.of(all)) {
            all.close();
            assertThat(again.isReleased()).isFalse();
            assertThat(foreign.releases).hasValue(0);
        }
        assertThat(foreign.releases).hasValue(1);
    }

    @Test
    void aChildThatIsMovedOutOutlivesItsParentAndAnyThreadReleasesIt() {
        Leaks.assertNone(() -> {
            Array kept;
            try (Array words = Array.from(Types.string(), List.of("a", "b"));
                    RecordBatch batch = RecordBatch.of("x", words, "y", words);
                    CArray parent = CArray.of(batch)) {
                kept = CArray.at(word(word(parent.address(), Foreign.CHILDREN), 1))
                        .takeArray(Types.string());
            }
            assertThat(new ArrayList<Object>(kept.toList())).containsExactly("a", "b");
            CompletableFuture.runAsync(kept::close).join();
        });
    }

    @Test
    void aMalformedArrayIsRefusedAndReleased() {
        Map<String, LongConsumer> damages = Map.of(
                "impossible", array -> setWord(array, Foreign.LENGTH, -1),
                "2 buffers, not 1", array -> setWord(array, Foreign.BUFFER_COUNT, 1),
                "behind a null pointer", array -> setWord(array, Foreign.BUFFERS, 0),
                "is a null pointer", array -> setWord(word(array, Foreign.BUFFERS), 1, 0),
                "no validity bitmap", array -> setWord(array, Foreign.NULL_COUNT, 1),
                "-3 children", array -> setWord(array, Foreign.CHILD_COUNT, -3));
        damages.forEach((cause, damage) -> {
            long array = foreign.array(2, 0, new long[] {0, foreign.ints(1, 2)});
            damage.accept(array);
            assertThatThrownBy(() -> take(array, Types.int32())).hasMessageContaining(cause);
            assertThatThrownBy(() -> take(array, Types.int32())).hasMessageContaining("is released");
        });
        assertThat(foreign.releases).hasValue(damages.size());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "q", "d:5", "d:99,2", "w:x", "w:-1", "tsu", "+l", "+us:1", "ix"})
    void aBadFormatIsNamedAndBothStructsAreReleased(String format) {
        Leaks.assertNone(() -> {
            try (CSchema type = CSchema.of(Field.of("fare", Types.int32()))) {
                setWord(type.address(), 0, foreign.text(format));
                CArray array = CArray.at(foreign.array(0, 0, new long[] {0, 0}));
                assertThatThrownBy(() -> array.takeArray(type)).hasMessageContainingAll("\"fare\"", '"' + format + '"');
                assertThat(type.isReleased()).isTrue();
            }
        });
        assertThat(foreign.releases).hasValue(1);
    }

    @Test
    void anotherDeviceIsRefusedByName() {
        try (CArray array = CArray.allocateDevice()) {
            array.put(Int64Array.of(1));
            assertThat(List.of(word(array.address(), 10), word(array.address(), 11), word(array.address(), 12)))
                    .containsExactly(-1L, 1L, 0L);
            setWord(array.address(), 11, 2);
            assertThatThrownBy(() -> array.takeArray(Types.int64())).hasMessageContaining("CUDA");
            assertThat(array.isReleased()).isTrue();
        }
    }

    @Test
    void aFailureCrossesWithItsMessage() {
        Leaks.assertNone(() -> {
            BatchStream failing = BatchStream.generate(Schema.of(), () -> {
                throw new StackOverflowError("too deep");
            });
            try (CStream struct = CStream.of(failing);
                    BatchStream back = struct.take()) {
                assertThatThrownBy(back::next).hasMessageContaining("too deep");
            }
            assertThatThrownBy(failing::next).isInstanceOf(ClosedException.class);
            assertThatThrownBy(() -> CSchema.of(Schema.of(Field.of("a", Types.bool()), Field.of("b\0", Types.bool()))))
                    .hasMessageContaining("NUL");
        });
    }

    @Test
    void manyHandOversLeaveNothing() {
        Allocator allocator = Allocator.create(Allocator.Options.defaults().withCollect(false));
        ExecutionContext.current().withAllocator(allocator).run(() -> {
            try (Array column = Int64Array.of(1, 2, 3);
                    Table table = Table.of("x", column)) {
                for (int round = 0; round < 100_000; round++) {
                    try (CStream struct = CStream.of(table);
                            BatchStream batches = struct.take()) {
                        batches.toTable().close();
                    }
                }
            }
        });
        assertThat(allocator.stats().usedBytes()).isZero();
        assertThat(allocator.stats().forgottenBytes()).isZero();
    }

    private static List<Object> take(long address, DataType type) {
        try (Array array = CArray.at(address).takeArray(type)) {
            return new ArrayList<>(array.toList());
        }
    }

    private static List<Long> addresses(ArrayData data) {
        Stream<Long> own = Stream.concat(Stream.ofNullable(data.validity()), data.buffers().stream())
                .filter(buffer -> buffer.size() > 0)
                .map(Buffer::address);
        Stream<ArrayData> parts = Stream.concat(
                data.children().stream(), data.hasDictionary() ? Stream.of(data.dictionary()) : Stream.of());
        return Stream.concat(own, parts.flatMap(part -> addresses(part).stream()))
                .toList();
    }
}
