package dev.sagitta.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.adbc.DatabaseException;
import dev.sagitta.array.Array;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Int64Array;
import dev.sagitta.compute.Compute;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.table.Table;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.Field;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TypesTest {
    private final DuckDb db = DuckDb.open();

    @AfterEach
    void close() {
        db.close();
    }

    private static List<DataType> exactTypes() {
        List<DataType> types = new ArrayList<>(RandomData.flatTypes());
        types.removeIf(type -> type instanceof DurationType
                || type instanceof IntervalType
                || (type instanceof DecimalType decimal && (decimal.precision() > 38 || decimal.scale() < 0)));
        types.addAll(List.of(Types.json(), Types.bool8(), Types.decimal256(30, 2)));
        return types;
    }

    private static DataType nested(RandomData data, int depth) {
        if (depth == 0) {
            return data.pick(List.of(Types.int32(), Types.string(), Types.bool(), Types.stringView(), Types.float64()));
        }
        DataType inner = nested(data, depth - 1);
        DataType leaf = nested(data, 0);
        return data.pick(List.of(
                Types.list(inner),
                Types.largeList(inner),
                Types.listView(inner),
                Types.largeListView(inner),
                Types.fixedSizeList(inner, 3),
                Types.struct(Field.of("a", inner), Field.of("b", leaf)),
                Types.map(Types.int64(), inner),
                Types.sparseUnion(Field.of("a", leaf), Field.of("b", Types.int8())),
                Types.dictionary(Types.int16(), leaf),
                Types.runEndEncoded(Types.int32(), leaf)));
    }

    private ChunkedArray through(Array column) {
        Table back = db.register("t", Table.of("c", column)).query("from t").toTable();
        back.validate();
        return back.column(0);
    }

    private void assertSurvives(Array whole) {
        // Longer than one of DuckDB's vectors.
        for (Array array : List.of(whole, whole.slice(3, 2100), whole.slice(7, 0))) {
            List<?> given = (List<?>) RandomData.comparable(array.toList());
            List<?> back = (List<?>) RandomData.comparable(through(array).toList());
            assertThat(back.size()).isEqualTo(given.size());
            for (int row = 0; row < given.size(); row++) {
                if (!Objects.equals(back.get(row), given.get(row))) {
                    assertThat((Object) back.get(row))
                            .as("%s, row %d", whole.type(), row)
                            .isEqualTo(given.get(row));
                }
            }
        }
    }

    @Test
    void flatTypesComeBackWholeAndSliced() {
        exactTypes().forEach(type -> assertSurvives(new RandomData(1).array(type, 2200)));
    }

    @Test
    void nestedTypesComeBackWholeAndSliced() {
        for (int seed = 0; seed < 40; seed++) {
            RandomData data = new RandomData(seed * 7919L);
            assertSurvives(data.array(nested(data, 1 + seed % 3), 2200));
        }
    }

    @Test
    void structsInStructsKeepEveryOffset() {
        DataType struct = Types.struct(Field.of("a", Types.int32()), Field.of("b", Types.string()));
        DataType union = Types.sparseUnion(Field.of("a", struct), Field.of("b", Types.int8()));
        for (DataType inner : List.of(struct, union)) {
            DataType outer = Types.struct(Field.of("a", inner));
            for (DataType type : List.of(inner, outer, Types.list(outer), Types.map(Types.int64(), outer))) {
                assertSurvives(new RandomData(3).array(type, 2200));
            }
        }
    }

    @Test
    void spansOfTimeComeBackAsIntervals() {
        for (TimeUnit unit : TimeUnit.values()) {
            Array spans = Array.ofValues(Types.duration(unit), null, Duration.ofSeconds(-90));
            assertThat(through(spans.slice(1)).toList().toString()).isEqualTo("[PT-1M-30S]");
        }
        for (IntervalType.Unit unit : IntervalType.Unit.values()) {
            Period span = unit == IntervalType.Unit.YEAR_MONTH ? Period.ofMonths(14) : Period.ofDays(3);
            Array spans = Array.ofValues(Types.interval(unit), span, null, span);
            assertThat(through(spans.slice(1)).toList())
                    .isEqualTo(spans.slice(1).toList());
        }
        assertThatThrownBy(() -> through(Array.ofValues(Types.duration(TimeUnit.NANOSECOND), Duration.ofNanos(1))))
                .isInstanceOf(ValueException.class);
    }

    @Test
    void typesAreConvertedInsideOthers() {
        DataType days = Types.interval(IntervalType.Unit.DAY_TIME);
        Array spans = Array.ofValues(days, Period.ofDays(3), null);
        for (DataType type : List.of(Types.opaque(days, "span", "us"), Types.dictionary(Types.int8(), days))) {
            assertThat(through(Array.from(type, spans.toList())).toList()).isEqualTo(spans.toList());
        }
        assertSurvives(Array.from(Types.list(days), Collections.nCopies(2200, spans.toList())));
        Array halves = Array.ofValues(Types.fixedSizeList(Types.float16(), 2), List.of(1f, 2.5f));
        assertThat(through(Compute.cast(halves, Types.fixedShapeTensor(Types.float16(), 2)))
                        .toList())
                .isEqualTo(List.of(List.of(1f, 2.5f)));
    }

    @Test
    void uuidsAndWholeDecimalsKeepTheirValues() {
        UUID id = UUID.fromString("a3a069f0-83c8-2f70-c463-25dd7736705d");
        assertThat(through(Array.ofValues(Types.uuid(), id)).toList()).isEqualTo(List.of(id.toString()));
        assertThat(through(Array.ofValues(Types.decimal64(5, -3), new BigDecimal("12E+3")))
                        .toList())
                .isEqualTo(List.of(new BigDecimal("12000")));
    }

    @Test
    void aTypeThatDuckDbLacksIsRefusedByColumn() {
        for (DataType type : List.of(Types.decimal256(76, 2), Types.denseUnion(Field.of("a", Types.int8())))) {
            assertThatThrownBy(() -> through(Array.nulls(type, 1)))
                    .isInstanceOf(TypeException.class)
                    .hasMessageStartingWith("table \"t\", column \"c\": DuckDB has no type for " + type);
        }
    }

    @Test
    void everyTypeOfDuckDbGivesAValidColumn() {
        Table names = db.query("select column_name from (describe from test_all_types())")
                .toTable();
        assertThat(names.rowCount()).isGreaterThan(40);
        for (Object name : names.column(0).toList()) {
            Table column =
                    db.query("select \"" + name + "\" from test_all_types()").toTable();
            column.validate();
            assertThat(column.rowCount()).isEqualTo(3);
        }
    }

    @Test
    @SuppressWarnings("restricted")
    void aRegisteredTableIsReadAtItsOwnAddress() {
        Array numbers = Int64Array.of(1, 2, 3);
        db.register("t", Table.of("n", numbers));
        MemorySegment.ofAddress(numbers.buffers().getFirst().address())
                .reinterpret(24)
                .set(ValueLayout.JAVA_LONG, 8, 20);
        assertThat(db.query("from t").toTable().column(0).toList()).isEqualTo(List.of(1L, 20L, 3L));
    }

    @Test
    void parametersKeepTheirValues() {
        List<Object> values = Arrays.asList(
                null,
                true,
                1,
                Long.MIN_VALUE,
                0.1f,
                Double.NaN,
                1e-300,
                "",
                "'; drop\0é",
                List.of(1, 2),
                List.of(),
                new BigDecimal("-0.001"),
                new BigDecimal("0.0000001"),
                LocalDate.of(2024, 2, 29),
                LocalTime.of(1, 2, 3, 4),
                LocalDateTime.of(2020, 1, 1, 1, 1),
                Instant.ofEpochSecond(1, 1),
                Instant.EPOCH);
        for (Object value : values) {
            Table back = db.query("select ?", new Object[] {value}).toTable();
            assertThat(back.column(0).toList().getFirst()).isEqualTo(value);
        }
        assertThat(db.query("select hex(?) || ?::text", new byte[] {0, -1}, Duration.ofMinutes(90))
                        .toTable()
                        .column(0)
                        .toList())
                .isEqualTo(List.of("00FF01:30:00"));
        assertThatThrownBy(() -> db.query("select ?", new Object())).isInstanceOf(TypeException.class);
        assertThatThrownBy(() -> db.query("select ?")).isInstanceOf(DatabaseException.class);
    }
}
