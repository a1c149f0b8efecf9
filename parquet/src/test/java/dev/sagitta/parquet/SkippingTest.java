package dev.sagitta.parquet;

import static dev.sagitta.compute.Expressions.col;
import static dev.sagitta.parquet.Samples.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Array;
import dev.sagitta.compute.Compute;
import dev.sagitta.compute.Expression;
import dev.sagitta.parquet.internal.thrift.CompactReader;
import dev.sagitta.parquet.internal.thrift.Struct;
import dev.sagitta.table.Table;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Types;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Each means of skipping does so alone. A page that must not be read is damaged, so that reading it would fail.
class SkippingTest {
    private static final int ROWS = 1000;
    private static final ParquetWriteOptions PLAIN = DEFAULTS.withEncoding(ParquetEncoding.PLAIN);

    @Test
    void statisticsSkipRowGroups() {
        byte[] bytes = ParquetWriter.toBytes(Table.of("x", Samples.ids(ROWS)), PLAIN.withRowGroupRows(100));
        byte[] damaged = Crafted.edit(
                damage(bytes, 0), footer -> Crafted.chunk(footer, 0).with(6, null));
        assertThat(given(damaged, col("x").between(250, 310))).isEqualTo(200);
        assertThat(given(damaged, col("x").isNull())).isZero();
        assertThat(given(damaged, col("x").isIn(150, 950))).isEqualTo(200);
        assertIsRead(damaged, col("x").eq(5));
    }

    @Test
    void thePageIndexSkipsPagesOfEveryColumn() {
        Table table = Table.of(
                "x",
                Samples.ids(ROWS),
                "list",
                Samples.column(Types.list(Types.int32()), ROWS, row -> List.of(row, 0)));
        byte[] damaged = damage(damage(ParquetWriter.toBytes(table, PLAIN.withPageRows(50)), 0), 1);
        assertThat(Samples.given(ParquetFile.open(damaged), List.of("x", "list"), col("x").between(500, 549)))
                .isEqualTo(table.slice(500, 50));
        assertIsRead(damaged, col("x").eq(5));
    }

    @Test
    void aDictionarySkipsItsRowGroup() {
        Table table = Table.of("x", Samples.column(Types.string(), ROWS, row -> row % 2 == 0 ? "apple" : "cherry"));
        byte[] damaged = damage(ParquetWriter.toBytes(table, DEFAULTS), 0);
        assertThat(given(damaged, col("x").eq("banana"))).isZero();
        assertThat(given(damaged, col("x").contains("nan"))).isZero();
        assertIsRead(damaged, col("x").eq("cherry"));
    }

    static Stream<DataType> filtered() {
        return Stream.of(
                Types.int8(),
                Types.uint32(),
                Types.int64(),
                Types.float32(),
                Types.float64(),
                Types.decimal128(9, 1),
                Types.decimal128(24, 4),
                Types.stringView(),
                Types.dictionary(Types.int32(), Types.string()));
    }

    @ParameterizedTest
    @MethodSource("filtered")
    void aBloomFilterSkipsItsRowGroup(DataType type) {
        Array all = Compute.cast(Compute.cast(Array.ofValues(Types.int8(), 1, 2, 3), Types.string()), type);
        Table table = Table.of("x", Array.ofValues(type, all.getObject(0), all.getObject(2)));
        Expression absent = col("x").eq(all.getObject(1));
        byte[] damaged = damage(ParquetWriter.toBytes(table, PLAIN.withBloomFilters("x")), 0);
        assertThat(given(damaged, absent)).isZero();
        assertIsRead(damaged, col("x").eq(all.getObject(2)));
        assertIsRead(damage(ParquetWriter.toBytes(table, PLAIN), 0), absent);
    }

    @Test
    void otherColumnsAreNotReadWhereNoRowPasses() {
        Table table = Table.of("x", Samples.ids(ROWS), "other", Samples.ids(ROWS));
        ParquetFile file = ParquetFile.open(damage(ParquetWriter.toBytes(table, PLAIN.withPageRows(50)), 1));
        assertThat(Samples.given(file, List.of("other"), col("x").plus(1).eq(901))
                        .column(0)
                        .toList())
                .containsExactly(900L);
    }

    @Test
    void aProjectionReadsOnlyItsFields() {
        DataType point = Types.struct(Field.of("a", Types.int32()), Field.of("b", Types.string()));
        Map<String, Object> one = Map.of("a", 1, "b", "one");
        Table table = Table.of(
                "point", Array.ofValues(point, one, null),
                "points", Array.ofValues(Types.largeList(point), null, Arrays.asList(one, null)),
                "named", Array.ofValues(Types.map(Types.string(), point), Map.of("k", one), Map.of()),
                "a.b", Samples.ids(2));
        byte[] bytes = ParquetWriter.toBytes(table, DEFAULTS);
        ParquetFile file = ParquetFile.open(damage(damage(damage(bytes, 0), 2), 5));
        Table read = file.select("a.b", "points.b", "named.key", "point.b", "named.value.b")
                .toTable();
        DataType part = Types.struct(Field.of("b", Types.string()));
        Map<String, Object> kept = Map.of("b", "one");
        assertThat(read)
                .isEqualTo(Table.of(
                        "a.b", Samples.ids(2),
                        "points", Array.ofValues(Types.largeList(part), null, Arrays.asList(kept, null)),
                        "named", Array.ofValues(Types.map(Types.string(), part), Map.of("k", kept), Map.of()),
                        "point", Array.ofValues(part, kept, null)));
        assertThat(file.select("named.key").toTable().column(0).toList())
                .containsExactly(List.of(Map.of("key", "k")), List.of());
        assertThat(file.select().toTable().rowCount()).isEqualTo(2);
        assertThatThrownBy(() -> file.select("point.c")).hasMessageContainingAll("point", "\"c\"");
        assertThatThrownBy(() -> file.select("pont")).hasMessageContainingAll("pont", "point");
    }

    /// Changes the last byte of a column's first data page.
    private static byte[] damage(byte[] file, int column) {
        int index = (int) Crafted.chunk(Crafted.footer(file), column).number(4);
        Struct page = CompactReader.read(Arrays.copyOfRange(file, index, file.length))
                .list(1, Struct.class)
                .getFirst();
        byte[] damaged = file.clone();
        damaged[(int) (page.number(1) + page.number(2) - 1)] ^= 1;
        return damaged;
    }

    private static long given(byte[] file, Expression condition) {
        return Samples.given(ParquetFile.open(file), List.of("x"), condition).rowCount();
    }

    private static void assertIsRead(byte[] damaged, Expression condition) {
        assertThatThrownBy(() -> given(damaged, condition)).hasMessageContaining("checksum");
    }
}
