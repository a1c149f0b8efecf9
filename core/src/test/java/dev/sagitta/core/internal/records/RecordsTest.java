package dev.sagitta.core.internal.records;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Array;
import dev.sagitta.array.BooleanArray;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Column;
import dev.sagitta.array.Float64Array;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.array.StringArray;
import dev.sagitta.array.StructArray;
import dev.sagitta.array.UInt32Array;
import dev.sagitta.core.Validation;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.RecordMapper;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecordsTest {
    private enum Size {
        SMALL,
        LARGE
    }

    private record Point(double x, float y) {}

    private record Box<T>(T value) {}

    private record Everything(
            boolean flag,
            byte tiny,
            short small,
            int medium,
            long large,
            char letter,
            Long boxed,
            String text,
            Size size,
            byte[] bytes,
            BigDecimal price,
            BigInteger count,
            UUID id,
            LocalDate day,
            LocalTime time,
            LocalDateTime local,
            Instant instant,
            OffsetDateTime offset,
            ZonedDateTime zoned,
            Duration duration,
            Period period,
            Optional<Point> place,
            OptionalInt rank,
            List<List<Point>> paths,
            SortedSet<String> tags,
            Map<Size, List<? extends BigDecimal>> prices,
            float[] embedding,
            short[][] grid,
            String[] names,
            Box<Box<String>> wrapped) {}

    private static Everything full() {
        Instant now = Instant.parse("2024-07-01T10:00:00.123456789Z");
        return new Everything(
                true,
                (byte) -1,
                (short) -2,
                -3,
                Long.MIN_VALUE,
                '北',
                5L,
                "text",
                Size.LARGE,
                new byte[] {1},
                new BigDecimal("12.50"),
                BigInteger.TEN.pow(50),
                new UUID(1, -2),
                LocalDate.of(1, 2, 3),
                LocalTime.MAX,
                LocalDateTime.of(9999, 1, 1, 0, 0),
                now,
                now.atOffset(ZoneOffset.ofHours(2)),
                now.atZone(ZoneId.of("Asia/Tokyo")),
                Duration.ofNanos(-1),
                Period.of(1, 2, 3),
                Optional.of(new Point(0.1, 0.1f)),
                OptionalInt.of(7),
                List.of(List.of(), Arrays.asList(new Point(1, 2), null)),
                new TreeSet<>(Set.of("a", "b")),
                Map.of(Size.SMALL, List.of(BigDecimal.ONE)),
                new float[] {1, 2.5f},
                new short[][] {{1}, null},
                new String[] {"a", null},
                new Box<>(new Box<>("in")));
    }

    @Test
    void everyKindOfComponentComesBackEqual() {
        Everything full = full();
        Everything bare = new Everything(
                false,
                (byte) 0,
                (short) 0,
                0,
                0,
                ' ',
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                Optional.empty(),
                OptionalInt.empty(),
                null,
                null,
                null,
                null,
                null,
                null,
                null);
        Leaks.assertNone(() -> {
            try (Table table = Table.fromRecords(Everything.class, List.of(bare, full, bare));
                    Table slice = table.slice(1, 2)) {
                table.validate(Validation.STRICT);
                assertThat(slice.toRecords(Everything.class))
                        .usingRecursiveComparison()
                        .isEqualTo(List.of(full, bare));
            }
        });
    }

    @Test
    void onlyPrimitivesAreNotNull() {
        record Row(int id, Integer age, UUID key, long[] marks, Instant at) {}
        assertThat(RecordMapper.of(Row.class).schema()).hasToString("""
                id: int32 not null
                age: int32
                key: arrow.uuid<fixed_size_binary[16]>
                marks: list<int64 not null>
                at: timestamp[us, UTC]""");
    }

    @Test
    void decimalsTakeTheScaleThatTheirValuesNeed() {
        record Row(BigDecimal value) {}
        Stream<Row> once =
                Stream.of("1E+3", "0.000000000000000000001", "-2.5").map(text -> new Row(new BigDecimal(text)));
        Table table = Table.fromRecords(Row.class, once::iterator);
        assertThat(table.schema().field(0).type()).isEqualTo(Types.decimal(38, 21));
        assertThat(table.toRecords(Row.class).get(1).value()).isEqualTo("1E-21");
        List<Row> apart = List.of(new Row(new BigDecimal("1E+70")), new Row(new BigDecimal("1E-70")));
        assertThatThrownBy(() -> Table.fromRecords(Row.class, apart))
                .hasMessage("record 1, field \"value\": 1E-70 does not fit decimal256(76, 5)");
    }

    @Test
    void offsetsThatDifferAreKeptAndZonesThatDifferAreRefused() {
        record Offset(OffsetDateTime at) {}
        record Zoned(ZonedDateTime at) {}
        List<Offset> offsets = Stream.of("2024-01-01T00:00+01:00", "2024-07-01T00:00+02:00")
                .map(text -> new Offset(OffsetDateTime.parse(text)))
                .toList();
        assertThat(RecordBatch.fromRecords(Offset.class, offsets).toRecords(Offset.class))
                .isEqualTo(offsets);
        List<Zoned> zones = Stream.of("Asia/Tokyo", "Europe/Paris")
                .map(zone -> new Zoned(Instant.EPOCH.atZone(ZoneId.of(zone))))
                .toList();
        assertThatThrownBy(() -> Table.fromRecords(Zoned.class, zones))
                .hasMessageContaining("field \"at\"", "Asia/Tokyo and Europe/Paris");
    }

    @Test
    void aGivenSchemaChoosesTypesAndOrder() {
        record Row(long id, Size size) {}
        Schema schema = Schema.of(
                Field.of("size", Types.dictionary(Types.int8(), Types.string())), Field.of("id", Types.uint8()));
        RecordMapper<Row> mapper = RecordMapper.of(Row.class).withSchema(schema);
        assertThat(mapper.toTable(List.of(new Row(200, Size.SMALL))))
                .isEqualTo(Table.fromRows(schema, List.of(List.of("SMALL", 200))));
        assertThatThrownBy(() -> mapper.toTable(List.of(new Row(256, null))))
                .hasMessage("record 0, field \"id\": 256 does not fit uint8");
        assertThatThrownBy(() -> mapper.withSchema(schema.select(0))).hasMessageContaining("\"id\"");
    }

    @Test
    void readsAnyColumnThatLosesNothing() {
        record Row(long a, int b, double c, String d, Size e, BigDecimal f, Integer g, long h) {}
        Table table = Table.of(
                "extra", BooleanArray.of(true),
                "h", UInt32Array.of(4_294_967_295L),
                "g", Array.nulls(Types.nulls(), 1),
                "f", Float64Array.of(0.1),
                "e", Array.ofValues(Types.dictionary(Types.int8(), Types.string()), "LARGE"),
                "d", Array.ofValues(Types.runEndEncoded(Types.int32(), Types.stringView()), "more than twelve bytes"),
                "c", Array.ofValues(Types.decimal(5, 2), new BigDecimal("0.10")),
                "b", Int64Array.of(7),
                "a", Int32Array.of(-1));
        assertThat(table.toRecords(Row.class))
                .containsExactly(new Row(
                        -1, 7, 0.1, "more than twelve bytes", Size.LARGE, new BigDecimal("0.1"), null, 4_294_967_295L));
    }

    @Test
    void aLossNamesTheColumnTheRowAndTheValue() {
        record Narrow(int v) {}
        record Single(float v) {}
        record Real(double v) {}
        record Sized(Size v) {}
        record Unique(Set<Integer> v) {}
        record Placed(Point v) {}
        record Timed(Instant v) {}
        assertRefused(
                Narrow.class,
                ChunkedArray.of(Int64Array.of(1, 2), Int64Array.of(1L << 40)),
                "column \"v\", row 2: 1099511627776 does not fit int");
        assertRefused(
                Narrow.class,
                Int32Array.of(1, null),
                "column \"v\", row 1: null does not fit int; use Integer or Optional");
        assertRefused(Narrow.class, StringArray.of("1"), "column \"v\": string cannot be read as int");
        assertRefused(Single.class, Float64Array.of(0.5, 0.1), "column \"v\", row 1: 0.1 does not fit float");
        assertRefused(
                Real.class, Int64Array.of((1L << 53) + 1), "column \"v\", row 0: 9007199254740993 does not fit double");
        assertRefused(
                Sized.class, StringArray.of("HUGE"), "column \"v\", row 0: \"HUGE\" does not fit Size [SMALL, LARGE]");
        assertRefused(
                Unique.class,
                Array.ofValues(Types.list(Types.int32()), List.of(1, 1)),
                "column \"v\", row 0: 1 comes twice, which a Set cannot hold");
        assertRefused(
                Placed.class,
                StructArray.of(List.of("x", "y"), List.of(Float64Array.of(1.0), Float64Array.of(1e300))),
                "column \"v\", row 0, field \"y\": 1.0E300 does not fit float");
        assertRefused(
                Timed.class,
                Array.ofValues(Types.timestamp(TimeUnit.SECOND), 0),
                "column \"v\": timestamp[s] cannot be read as Instant");
        assertRefused(Point.class, Int32Array.of(1), "no column is named \"x\"; there are v");
    }

    @Test
    void aConstructorThatRefusesARowIsTheCause() {
        record Age(int v) {
            Age {
                Objects.checkIndex(v, 150);
            }
        }
        assertThatThrownBy(() -> Table.of("v", Int32Array.of(1, 200)).toRecords(Age.class))
                .hasMessageStartingWith("row 1: the constructor of Age threw")
                .hasCauseInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void classesWithoutAnArrowTypeAreRefusedByName() {
        record Tree(List<Tree> children) {}
        record Odd(Thread thread) {}
        assertThatThrownBy(() -> RecordMapper.of(Tree.class))
                .hasMessage("Tree.children: Tree contains itself, which no Arrow type can");
        assertThatThrownBy(() -> RecordMapper.of(Odd.class))
                .hasMessage("Odd.thread: no Arrow type suits java.lang.Thread");
        assertThatThrownBy(() -> RecordMapper.of(Box.class)).hasMessageStartingWith("Box.value: what T stands for");
    }

    @Test
    void noRecordsStillGiveTheSchema() {
        Table table = Table.fromRecords(Point.class, List.of());
        assertThat(table.schema().names()).containsExactly("x", "y");
        assertThat(table.toRecords(Point.class)).isEmpty();
    }

    @Test
    void largeValuesAreCutIntoBatches() {
        record Blob(byte[] bytes) {}
        try (Table table = Table.fromRecords(Blob.class, Collections.nCopies(6, new Blob(new byte[30 << 20])))) {
            assertThat(table.batches()).extracting(RecordBatch::rowCount).containsExactly(5L, 1L);
        }
    }

    private static void assertRefused(Class<? extends Record> type, Column column, String message) {
        assertThatThrownBy(() -> Table.of("v", column).toRecords(type)).hasMessage(message);
    }
}
