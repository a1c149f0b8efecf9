package dev.sagitta.arrowjava;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Array;
import dev.sagitta.array.Int32Array;
import dev.sagitta.core.Allocator;
import dev.sagitta.core.ClosedException;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.InputOutputException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import dev.sagitta.type.Types;
import dev.sagitta.type.UnionType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.c.CDataDictionaryProvider;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.UnionVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.Types.MinorType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ArrowJavaTest {
    private final BufferAllocator allocator = new RootAllocator();

    @AfterEach
    void arrowJavaHasNothingLeft() {
        assertThat(allocator.getAllocatedMemory()).isZero();
        allocator.close();
    }

    private IntVector counting(int rows) {
        IntVector vector = new IntVector("n", allocator);
        IntStream.range(0, rows).forEach(row -> vector.setSafe(row, row));
        vector.setValueCount(rows);
        return vector;
    }

    @Test
    void anArrayOutlivesTheVectorWhoseBufferItShares() {
        IntVector vector = counting(3);
        try (Array array = ArrowJava.fromVector(allocator, vector)) {
            try (Scope scope = Scope.open()) {
                assertThat(scope.pin(array).buffer(0).address()).isEqualTo(vector.getDataBufferAddress());
            }
            vector.close();
            assertThat(array).isEqualTo(Int32Array.of(0, 1, 2));
        }
    }

    @Test
    void aSliceSharesItsValues() {
        try (Int32Array all = Int32Array.of(0, 1, 2, null, 4, 5, 6, 7, 8, 9);
                Int32Array slice = all.slice(3, 2);
                FieldVector vector = ArrowJava.toVector(allocator, "n", slice)) {
            assertThat(vector).hasToString("[null, 4]");
            assertThat(vector.getDataBufferAddress())
                    .isEqualTo(all.buffers().getFirst().address() + 3 * Integer.BYTES);
        }
    }

    @Test
    void arrowJavasOwnSliceArrives() {
        try (VectorSchemaRoot root = VectorSchemaRoot.of(counting(10));
                VectorSchemaRoot slice = root.slice(8, 2);
                RecordBatch batch = ArrowJava.fromRoot(allocator, slice)) {
            assertThat(batch).isEqualTo(RecordBatch.of("n", Int32Array.of(8, 9)));
        }
    }

    @Test
    void bothAllocatorsAreBackAtZeroAfterManyHandOvers() {
        Allocator ours = Allocator.create(Allocator.Options.defaults().withCollect(false));
        ExecutionContext.current().withAllocator(ours).run(() -> {
            for (int round = 0; round < 50_000; round++) {
                try (Int32Array array = Int32Array.of(round, null);
                        IntVector vector = (IntVector) ArrowJava.toVector(allocator, "n", array);
                        Array back = ArrowJava.fromVector(allocator, vector)) {
                    assertThat(back.getObject(0)).isEqualTo(round);
                }
            }
        });
        assertThat(ours.stats().usedBytes()).isZero();
        assertThat(ours.stats().forgottenBytes()).isZero();
    }

    @Test
    void aStreamWhoseDictionaryChangesCrossesBothWays() {
        DataType words = Types.dictionary(Types.int8(), Types.string());
        Table table = Table.of(
                RecordBatch.of("w", Array.ofValues(words, "a", "b")),
                RecordBatch.of("w", Array.ofValues(words, "c", null)));
        Leaks.assertNone(() -> {
            try (Table back = ArrowJava.fromReader(allocator, ArrowJava.toReader(allocator, table.stream()))
                    .toTable()) {
                assertThat(back).isEqualTo(table);
            }
        });
    }

    @Test
    void aReaderThatReusesItsVectorsDoesNotChangeEarlierBatches() throws IOException {
        ArrowReader reusing = new ArrowReader(allocator) {
            private int batches;

            @Override
            public boolean loadNextBatch() throws IOException {
                if (batches == 2) {
                    throw new IOException("the disk is gone");
                }
                IntVector vector = (IntVector) getVectorSchemaRoot().getVector(0);
                vector.reset();
                vector.setSafe(0, ++batches);
                getVectorSchemaRoot().setRowCount(1);
                return true;
            }

            @Override
            public long bytesRead() {
                return 0;
            }

            @Override
            protected void closeReadSource() {}

            @Override
            protected org.apache.arrow.vector.types.pojo.Schema readSchema() {
                return ArrowJava.toSchema(allocator, Schema.of(Field.of("n", Types.int32())), null);
            }
        };
        BatchStream stream = ArrowJava.fromReader(allocator, reusing);
        try (RecordBatch first = stream.next();
                RecordBatch second = stream.next()) {
            assertThat(List.of(first.column(0), second.column(0))).containsExactly(Int32Array.of(1), Int32Array.of(2));
            assertThatThrownBy(stream::next)
                    .isInstanceOf(InputOutputException.class)
                    .hasMessageContaining("the disk is gone");
        }
    }

    @Test
    void aStreamsFailureReachesTheReader() throws IOException {
        BatchStream failing = BatchStream.generate(Schema.of(Field.of("n", Types.int32())), () -> {
            throw new ValueException("no such row");
        });
        try (ArrowReader reader = ArrowJava.toReader(allocator, failing)) {
            assertThatThrownBy(reader::loadNextBatch).hasMessage("no such row");
        }
        assertThatThrownBy(failing::next).isInstanceOf(ClosedException.class);
    }

    @Test
    void arrowJavasGettersSeeASlice() {
        Field number = Field.of("int", Types.int32());
        Field text = Field.of("varchar", Types.string());
        List<Integer> ids = List.of(MinorType.INT.ordinal(), MinorType.VARCHAR.ordinal());
        Map<DataType, List<Object>> cases = Map.of(
                Types.bool(),
                List.of(true, false, true),
                Types.string(),
                List.of("a", "bc", "d"),
                Types.stringView(),
                List.of("a", "more than twelve bytes", "d"),
                Types.list(Types.int8()),
                List.of(List.of(1), List.of(2, 3), List.of()),
                Types.listView(Types.int8()),
                List.of(List.of(1), List.of(2, 3), List.of(4)),
                Types.runEndEncoded(Types.int16(), Types.int32()),
                List.of(1, 1, 2),
                Types.denseUnion(number, text),
                List.of(1, "a", 2),
                new UnionType(UnionType.Mode.SPARSE, List.of(number, text), ids),
                List.of(1, "a", 2));
        cases.forEach((type, values) -> {
            try (FieldVector vector =
                    ArrowJava.toVector(allocator, "v", Array.from(type, values).slice(1))) {
                assertThat(List.of(vector.getObject(0), vector.getObject(1)).toString())
                        .as("%s", type)
                        .isEqualToIgnoringWhitespace(values.subList(1, 3).toString());
            }
        });
    }

    @Test
    void vectorsThatWereNeverFilledArrive() {
        Schema schema = Schema.of(
                Field.of("s", Types.string()),
                Field.of("l", Types.list(Types.largeString())),
                Field.of("v", Types.stringView()),
                Field.of("m", Types.map(Types.string(), Types.bool())));
        try (VectorSchemaRoot root = VectorSchemaRoot.create(ArrowJava.toSchema(allocator, schema, null), allocator)) {
            for (int rows : new int[] {0, 3}) {
                if (rows > 0) {
                    root.setRowCount(rows);
                }
                try (RecordBatch batch = ArrowJava.fromRoot(allocator, root)) {
                    batch.validate();
                    assertThat(batch.columns())
                            .allMatch(column -> column.length() == rows && column.nullCount() == rows);
                }
            }
        }
    }

    @Test
    void aUnionThatArrowJavaBuiltArrives() {
        try (UnionVector union = UnionVector.empty("u", allocator)) {
            var writer = union.getWriter();
            writer.setPosition(0);
            writer.writeFloat8(1.5);
            writer.setPosition(1);
            writer.writeInt(7);
            union.setValueCount(2);
            try (Array array = ArrowJava.fromVector(allocator, union)) {
                assertThat(array.toList()).isEqualTo(List.of(1.5, 7));
            }
        }
    }

    @Test
    void namesAndMetadataCross() {
        Field field = Field.notNull("北京 🙂", Types.int32()).withMetadata(Metadata.of("unit", "m"));
        Schema schema = Schema.of(field, Field.of("x", Types.int32()), Field.of("x", Types.int32()))
                .withMetadata(Metadata.of("k", "v"));
        RecordBatch batch = RecordBatch.of(schema, List.of(Int32Array.of(1), Int32Array.of(2), Int32Array.of(3)));
        try (VectorSchemaRoot root = ArrowJava.toRoot(allocator, batch);
                RecordBatch back = ArrowJava.fromRoot(allocator, root)) {
            assertThat(back.schema()).isEqualTo(schema);
            assertThat(back).isEqualTo(batch);
        }
    }

    @Test
    void whatArrowJavaCannotTakeIsRefusedByName() {
        assertThatThrownBy(() -> ArrowJava.toVector(allocator, "d", Array.nulls(Types.list(Types.decimal32(5, 2)), 1)))
                .isInstanceOf(TypeException.class)
                .hasMessageContainingAll("column \"d\"", "decimal32");
        Array union = Array.ofValues(Types.sparseUnion(Field.of("n", Types.int32())), 1);
        assertThatThrownBy(() -> ArrowJava.toVector(allocator, "u", union)).hasMessageContaining("the name \"int\"");
        Array twice =
                Array.ofValues(Types.struct(Field.of("a", Types.int32()), Field.of("a", Types.int32())), List.of(1, 2));
        assertThatThrownBy(() -> ArrowJava.toVector(allocator, "s", twice)).isInstanceOf(TypeException.class);
        Array words = Array.ofValues(Types.dictionary(Types.int8(), Types.string()), "a");
        assertThatThrownBy(() -> ArrowJava.toVector(allocator, "w", words))
                .hasMessageContaining("CDataDictionaryProvider");
        try (CDataDictionaryProvider dictionaries = new CDataDictionaryProvider();
                FieldVector indices = ArrowJava.toVector(allocator, "w", words, dictionaries)) {
            assertThatThrownBy(() -> ArrowJava.fromVector(allocator, indices))
                    .hasMessageContaining("dictionary of \"w\"");
        }
    }
}
