package dev.sagitta.arrowjava;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Array;
import dev.sagitta.array.DictionaryArray;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Types;
import dev.sagitta.type.UnionType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.c.CDataDictionaryProvider;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.Types.MinorType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// What Arrow Java was given is also checked through its own IPC writer and reader.
class TypesTest {
    static Stream<DataType> types() {
        Field number = Field.of("n", Types.int32());
        Field text = Field.of("s", Types.string());
        DataType words = Types.dictionary(Types.int16(), Types.string());
        List<DataType> nested = List.of(
                Types.list(Types.string()),
                Types.list(Types.list(Types.bool())),
                Types.largeList(Types.string()),
                Types.listView(Types.string()),
                Types.largeListView(Types.int32()),
                Types.fixedSizeList(Types.string(), 3),
                Types.struct(number, text),
                Types.list(Types.struct(number, Field.of("v", Types.stringView()))),
                Types.map(Types.string(), Types.int32()),
                new UnionType(
                        UnionType.Mode.SPARSE,
                        List.of(number.withName("int"), text.withName("varchar")),
                        List.of(MinorType.INT.ordinal(), MinorType.VARCHAR.ordinal())),
                Types.denseUnion(number, text),
                words,
                Types.list(words),
                Types.dictionary(Types.int32(), Types.list(Types.int32())),
                Types.runEndEncoded(Types.int32(), Types.string()));
        return Stream.of(RandomData.flatTypes(), RandomData.canonicalTypes(), nested)
                .flatMap(List::stream)
                .filter(type -> !(type instanceof DecimalType decimal && decimal.bits() < 128));
    }

    @ParameterizedTest
    @MethodSource("types")
    void wholeAndSlicedArraysCrossBothWays(DataType type) {
        Leaks.assertNone(() -> {
            try (Array whole = new RandomData(1).array(type, 100);
                    Array untouched = new RandomData(1).array(type, 100)) {
                for (int[] range : new int[][] {{0, 100}, {0, 9}, {8, 2}, {3, 70}, {99, 1}, {50, 0}}) {
                    try (Array slice = whole.slice(range[0], range[1]);
                            RecordBatch batch = RecordBatch.of("v", slice)) {
                        crosses(batch);
                    }
                }
                assertThat(whole).isEqualTo(untouched);
            }
        });
    }

    @Test
    void nestedTypesCrossOrAreRefused() {
        int crossed = 0;
        for (int seed = 0; seed < 150; seed++) {
            RandomData random = new RandomData(seed);
            DataType type = random.type(2);
            try (Array whole = random.array(type, 20);
                    RecordBatch batch = RecordBatch.of("v", whole.slice(seed % 11, 9))) {
                crosses(batch);
                crossed++;
            } catch (TypeException refused) {
                assertThat(refused).hasMessageContaining("Arrow Java");
            }
        }
        assertThat(crossed).isGreaterThan(75);
    }

    private static void crosses(RecordBatch batch) {
        try (BufferAllocator allocator = new RootAllocator();
                CDataDictionaryProvider dictionaries = new CDataDictionaryProvider();
                VectorSchemaRoot root = ArrowJava.toRoot(allocator, batch, dictionaries);
                RecordBatch back = ArrowJava.fromRoot(allocator, root, dictionaries);
                FieldVector vector = ArrowJava.toVector(allocator, "v", batch.column(0), dictionaries);
                Array values = ArrowJava.fromVector(allocator, vector, dictionaries)) {
            back.validate();
            assertThat(back).isEqualTo(batch);
            assertThat(values).isEqualTo(batch.column(0));
            if (batch.column(0).type() instanceof DictionaryType encoded
                    && !encoded.values().children().isEmpty()) {
                return; // Arrow Java's writer fails on many dictionaries of nested values.
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ArrowStreamWriter writer = new ArrowStreamWriter(root, dictionaries, bytes)) {
                writer.writeBatch();
            }
            ArrowReader reader = new ArrowStreamReader(new ByteArrayInputStream(bytes.toByteArray()), allocator);
            try (Table theirs = ArrowJava.fromReader(allocator, reader).toTable();
                    Table ours = Table.of(batch)) {
                theirs.validate();
                assertThat(theirs).isEqualTo(ours);
            }
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    @ParameterizedTest
    @MethodSource("types")
    void buffersAreSharedBothWays(DataType type) {
        RandomData random = new RandomData(2);
        try (BufferAllocator allocator = new RootAllocator();
                CDataDictionaryProvider dictionaries = new CDataDictionaryProvider();
                Array ours = Array.from(type, random.values(type, 100));
                FieldVector theirs = ArrowJava.toVector(allocator, "v", ours, dictionaries);
                Array back = ArrowJava.fromVector(allocator, theirs, dictionaries)) {
            assertThat(addresses(back)).isEqualTo(addresses(ours));
            if (!(ours instanceof DictionaryArray) && ours.children().isEmpty()) {
                assertThat(theirs.getFieldBuffers().stream().map(ArrowBuf::memoryAddress))
                        .containsAll(addresses(ours));
            }
        }
    }

    /// Not by `buffers()`, whose segments would keep Arrow Java's memory until they are collected.
    private static List<Long> addresses(Array array) {
        try (Scope scope = Scope.open()) {
            return addresses(scope.pin(array)).toList();
        }
    }

    private static Stream<Long> addresses(ArrayData data) {
        Stream<Long> own = Stream.concat(
                        Stream.ofNullable(data.nullCount() == 0 ? null : data.validity()), data.buffers().stream())
                .filter(buffer -> buffer.size() > 0)
                .map(Buffer::address);
        List<ArrayData> below = data.hasDictionary() ? List.of(data.dictionary()) : data.children();
        return Stream.concat(own, below.stream().flatMap(TypesTest::addresses));
    }
}
