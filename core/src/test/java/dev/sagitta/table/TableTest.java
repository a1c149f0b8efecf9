package dev.sagitta.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.BooleanArray;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Int8Array;
import dev.sagitta.array.StringArray;
import dev.sagitta.array.StructArray;
import dev.sagitta.testing.Leaks;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.Field;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
    private final Table people = Table.of(
            "name", ChunkedArray.of(StringArray.of("Ada"), StringArray.of("Grace", null)),
            "age", ChunkedArray.of(Int32Array.of(36, 85), Int32Array.of(41)));

    @Test
    void columnsAreCutIntoBatchesWhereverOneOfThemIs() {
        assertThat(people.batches()).extracting(RecordBatch::rowCount).containsExactly(1L, 1L, 1L);
        assertThat(people.column("age").toList()).containsExactly(36, 85, 41);
        assertThat(people.combine().column("age", Int32Array.class).toArray()).containsExactly(36, 85, 41);
    }

    @Test
    void equalityIgnoresBatchesAndMetadata() {
        Table rows = Table.fromRows(
                people.schema(), List.of(List.of("Ada", 36), Map.of("age", 85, "name", "Grace"), Map.of("age", 41)));
        assertThat(rows.withMetadata(Metadata.of("k", "v"))).isEqualTo(people).hasSameHashCodeAs(people);
        assertThat(rows.rename("age", "years")).isNotEqualTo(people);
        assertThat(Table.concat(List.of(people.slice(0, 2), rows.slice(2, 5)))).isEqualTo(people);
    }

    @Test
    void columnsAreChosenReplacedAndAdded() {
        assertThat(people.select("age", "name").schema().names()).containsExactly("age", "name");
        assertThat(people.drop("name", "age").rowCount()).isEqualTo(3);
        Table changed = people.withColumn("name", Int8Array.of(1, 2, 3))
                .withColumn("alive", BooleanArray.of(false, false, true));
        assertThat(changed.slice(2, 1).combine().toStruct().toList()).hasToString("[{name=3, age=41, alive=true}]");
    }

    @Test
    void aSlicedStructBecomesABatchOfItsOwnRows() {
        StructArray rows = people.combine().toStruct().slice(1);
        assertThat(RecordBatch.fromStruct(rows)
                        .slice(1, 1)
                        .select("age")
                        .column(0)
                        .getObject(0))
                .isEqualTo(41);
        assertThatThrownBy(() -> RecordBatch.fromStruct(rows.withNulls(BooleanArray.of(false, true))))
                .hasMessage("row 1: a batch cannot have a null row");
    }

    @Test
    void aTableWithoutRowsKeepsItsSchema() {
        Table empty = people.slice(3, 0);
        assertThat(empty.combine().column("name").type()).isEqualTo(Types.string());
        assertThat(empty.stream().toTable()).isEqualTo(empty);
    }

    @Test
    void mistakesNameTheColumn() {
        Schema ids = Schema.of(Field.notNull("id", Types.int32()));
        assertThatThrownBy(() -> people.column("Age"))
                .hasMessage("no column is named \"Age\"; the nearest is age; there are name, age");
        assertThatThrownBy(() -> people.select(1, 1).column("age"))
                .hasMessageContaining("more than one column is named");
        assertThatThrownBy(() -> people.withColumn("x", Int8Array.of(1)))
                .hasMessage("column \"x\": it has 1 rows, but the first column has 3");
        assertThatThrownBy(() -> RecordBatch.of(ids, List.of(Int8Array.of(1))))
                .hasMessage("column \"id\": the values are int8, not int32");
        assertThatThrownBy(() -> RecordBatch.of(ids, List.of(Int32Array.of(1, null))))
                .hasMessageStartingWith("column \"id\", row 1: a null");
        assertThatThrownBy(() -> Table.of("a", Int8Array.of(1), "b"))
                .hasMessageStartingWith("after \"a\" and its values");
        assertThatThrownBy(() -> Table.concat(List.of(people, people.select(1, 0))))
                .hasMessage("table 1 has the column (age: int32) where (name: string) is expected");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9})
    void whatIsMadeFromATableOutlivesIt(int seed) {
        Leaks.assertNone(() -> {
            RandomData data = new RandomData(seed);
            Table table = data.table(data.schema(4, 2), 50);
            Object expected = RandomData.comparable(table.column(2).toList().subList(10, 50));
            try (Table slice = table.slice(10, 40);
                    BatchStream stream = slice.stream()) {
                table.close();
                slice.close();
                try (Table again = stream.toTable();
                        RecordBatch batch = again.combine()) {
                    batch.validate();
                    assertThat(RandomData.comparable(batch.column(2).toList())).isEqualTo(expected);
                }
            }
        });
    }
}
