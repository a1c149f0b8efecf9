package dev.sagitta.parquet;

import static dev.sagitta.parquet.Crafted.hex;
import static dev.sagitta.parquet.Crafted.leaf;
import static dev.sagitta.parquet.Crafted.page;
import static dev.sagitta.parquet.Crafted.pageV2;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Interval;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.ValueException;
import dev.sagitta.parquet.internal.schema.Hints;
import dev.sagitta.parquet.internal.thrift.Struct;
import dev.sagitta.table.Table;
import dev.sagitta.type.DataType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What other writers do and ours does not, written out by hand from the specification.
class OtherWritersTest {
    private static final int SNAPPY = 1;
    private static final int ZSTD = 6;

    @Test
    void aVersion2PageOfNullsNeedsNoValueBytes() {
        byte[] bare = Crafted.file(leaf(Crafted.FLOAT, Crafted.OPTIONAL), SNAPPY, 1, pageV2(1, 1, 2, hex("0200")));
        assertThat(values(bare)).containsExactly((Object) null);
        Crafted.Page framed = pageV2(1, 1, 2, hex("0200 28b52ffd 2000 010000"));
        framed.header().with(2, 2);
        assertThat(values(Crafted.file(leaf(Crafted.INT32, Crafted.OPTIONAL), ZSTD, 1, framed)))
                .containsExactly((Object) null);
    }

    @Test
    void aVersion2PageMayBeLeftUncompressed() {
        Crafted.Page page = pageV2(1, 0, 0, hex("07000000"));
        page.header().struct(8).with(7, false);
        assertThat(values(Crafted.file(leaf(Crafted.INT32, Crafted.REQUIRED), SNAPPY, 1, page)))
                .containsExactly(7);
    }

    @Test
    void aVersion2PageThatWronglySaysItIsUncompressedIsExpanded() {
        Crafted.Page page = pageV2(1, 0, 0, hex("04 0c 07000000"));
        page.header().with(2, 4).struct(8).with(7, false);
        assertThat(values(Crafted.file(leaf(Crafted.INT32, Crafted.REQUIRED), SNAPPY, 1, page)))
                .containsExactly(7);
    }

    @Test
    void pagesWithoutValuesArePassed() {
        byte[] none = new byte[0];
        byte[] two = hex("01000000 02000000");
        Struct column = leaf(Crafted.INT32, Crafted.REQUIRED);
        assertThat(values(Crafted.file(column, 0, 4, page(0, none), page(2, two), page(0, none), page(2, two))))
                .containsExactly(1, 2, 1, 2);
        assertThat(values(Crafted.file(column, 0, 2, pageV2(0, 0, 0, none), pageV2(2, 0, 0, two))))
                .containsExactly(1, 2);
    }

    @Test
    void aRowMaySpanPagesOfVersion1() {
        byte[] file = Crafted.file(
                leaf(Crafted.INT32, Crafted.REPEATED),
                0,
                3,
                page(2, hex("02000000 0302 02000000 0401 01000000 02000000")),
                page(1, hex("02000000 0201 02000000 0201 03000000")),
                page(3, hex("02000000 0301 02000000 0305 04000000 05000000")));
        List<Object> rows = List.of(List.of(1, 2, 3, 4), List.of(), List.of(5));
        assertThat(values(file)).isEqualTo(rows);
        assertThat(ParquetFile.open(file, ParquetReadOptions.defaults().withBatchBytes(1)).stream()
                        .toTable()
                        .column(0)
                        .toList())
                .isEqualTo(rows);
    }

    @Test
    void oldLevelsHaveTheirHighestBitFirst() {
        Crafted.Page page = page(3, hex("c0 01000000 02000000"));
        page.header().struct(5).with(3, 4);
        assertThat(values(Crafted.file(leaf(Crafted.INT32, Crafted.OPTIONAL), 0, 3, page)))
                .containsExactly(1, 2, null);
    }

    @Test
    void aChunkMayHaveMorePagesThanAShortCounts() {
        Crafted.Page[] pages = new Crafted.Page[33_000];
        Arrays.fill(pages, page(1, hex("07000000")));
        assertThat(values(Crafted.file(leaf(Crafted.INT32, Crafted.REQUIRED), 0, pages.length, pages)))
                .isEqualTo(Collections.nCopies(pages.length, 7));
    }

    @ParameterizedTest
    @ValueSource(ints = {1000, 9999})
    void aFarInt96GivesItsDateOrNamesTheUnitToAskFor(int year) {
        LocalDateTime time = LocalDateTime.of(year, 12, 31, 1, 2, 3, 4000);
        byte[] file = int96(time);
        assertThatThrownBy(() -> Samples.read(file))
                .isInstanceOf(ValueException.class)
                .hasMessageContainingAll("column \"x\"", year + "-12-31", "MICROSECOND");
        assertThat(Samples.read(file, ParquetReadOptions.defaults().withInt96Unit(TimeUnit.MICROSECOND))
                        .column(0)
                        .toList())
                .containsExactly(time);
    }

    @Test
    void int96ReachesBothEndsOfNanosecondsAndNoFurther() {
        LocalDateTime epoch = LocalDate.EPOCH.atStartOfDay();
        for (long end : new long[] {Long.MIN_VALUE, Long.MAX_VALUE}) {
            LocalDateTime time = epoch.plusNanos(end);
            assertThat(values(int96(time))).containsExactly(time);
            assertThatThrownBy(() -> values(int96(time.plusNanos(Long.signum(end)))))
                    .isInstanceOf(ValueException.class);
        }
    }

    @Test
    void aTimestampOfTwelveBytesIsNeverWrapped() {
        Struct millis = new Struct().with(1, true).with(2, Struct.choosing(1));
        Struct column = leaf(Crafted.FIXED, Crafted.REQUIRED).with(2, 12).with(10, new Struct().with(8, millis));
        assertThat(values(Crafted.file(column, 0, 1, page(1, hex("18fcffff ffffffff ffffffff")))))
                .containsExactly(Instant.ofEpochSecond(-1));
        assertThatThrownBy(() -> values(Crafted.file(column, 0, 1, page(1, hex("00000000 00000000 01000000")))))
                .hasMessageContainingAll("column \"x\"", "does not fit");
    }

    @Test
    void anIntervalHasMonthsDaysAndMilliseconds() {
        Struct column = leaf(Crafted.FIXED, Crafted.REQUIRED).with(2, 12).with(6, 21);
        assertThat(values(Crafted.file(column, 0, 1, page(1, hex("01000000 02000000 03000000")))))
                .containsExactly(new Interval(1, 2, 3_000_000));
    }

    @Test
    void anAnnotationThatIsUnknownOrUnsuitedLeavesTheStoredValues() {
        Struct picoseconds = new Struct().with(7, new Struct().with(1, true).with(2, Struct.choosing(9)));
        for (Struct annotation : List.of(Struct.choosing(14), Struct.choosing(1), Struct.choosing(60), picoseconds)) {
            Struct column = leaf(Crafted.INT32, Crafted.REQUIRED).with(10, annotation);
            assertThat(values(Crafted.file(column, 0, 1, page(1, hex("07000000")))))
                    .containsExactly(7);
        }
    }

    @Test
    void anUnknownEncodingIsDescribedButNotRead() {
        Crafted.Page page = page(1, hex("07000000"));
        page.header().struct(5).with(2, 11);
        byte[] file = Crafted.edit(
                Crafted.file(leaf(Crafted.INT32, Crafted.REQUIRED), 0, 1, page),
                footer -> Crafted.details(footer, 0).with(2, List.of(3, 11)));
        assertThat(ParquetFile.open(file)
                        .info()
                        .rowGroups()
                        .getFirst()
                        .columns()
                        .getFirst()
                        .encodings())
                .containsExactly("RLE", "UNKNOWN");
        assertThatThrownBy(() -> values(file)).hasMessageContainingAll("column \"x\"", "encoding");
    }

    @Test
    void aStoredSchemaThatIsStaleOrBrokenIsOnlyAHint() {
        byte[] file = Samples.write(Samples.DEFAULTS, Types.int32(), 7);
        String stale = Hints.encode(Schema.of(Field.of("x", Types.list(Types.string()))));
        for (String hint : List.of(stale, "not base64!", "AAAA")) {
            Struct pair = new Struct().with(1, "ARROW:schema").with(2, hint);
            assertThat(values(Crafted.edit(file, footer -> footer.with(5, List.of(pair)))))
                    .containsExactly(7);
        }
    }

    @Test
    void columnsOfOneNameEachGetTheirOwnHint() {
        Table table = Table.of("a", Samples.ids(1), "b", Samples.ids(1));
        Schema hinted = Schema.of(Field.of("b", Types.duration(TimeUnit.SECOND)), Field.of("b", Types.int64()));
        byte[] file = Crafted.edit(ParquetWriter.toBytes(table, Samples.DEFAULTS), footer -> {
            footer.list(2, Struct.class).get(1).with(4, "b");
            footer.list(5, Struct.class).getFirst().with(2, Hints.encode(hinted));
        });
        assertThat(Samples.read(file).schema()).isEqualTo(hinted);
    }

    @Test
    void alpGivesDecimalFractionsAndItsExceptions() {
        // Tenths above -5 in four bits, of which the third is replaced. The second vector has only its least.
        String floats = "000003 09000000 08000000 1b000000"
                + "01 00 0100 fbffffff 04 00aaff50 0200 0000c07f"
                + "02 01 0000 19000000 00";
        assertThat(alp(Crafted.FLOAT, 9, floats))
                .containsExactly(-0.5f, -0.5f, Float.NaN, 0.5f, 1f, 1f, -0.5f, 0f, 2.5f);
        // The differences take all 64 bits, and wrap.
        String doubles = "00000a 03000000 04000000"
                + "00 00 0100 0000000000000080 40 0000000000000000 0700000000000080 0000000000000000"
                + "0200 0000000000000080";
        assertThat(alp(Crafted.DOUBLE, 3, doubles)).containsExactly(-0x1p63, 7.0, -0.0);
        assertThat(alp(Crafted.DOUBLE, 1, "00000a 01000000 04000000 04 03 0000 983a000000000000 00"))
                .containsExactly(1500.0);
        assertThatThrownBy(() -> alp(Crafted.FLOAT, 9, floats.replace("0200 0000c07f", "0800 0000c07f")))
                .isInstanceOf(InvalidDataException.class);
    }

    @Test
    void variantsAndGeometriesNeedNoStoredSchema() {
        DataType variant = new ExtensionType(
                "arrow.parquet.variant",
                Types.struct(Field.notNull("metadata", Types.binary()), Field.of("value", Types.binary())),
                "");
        DataType geography =
                new ExtensionType("geoarrow.wkb", Types.binary(), "{\"crs\":\"EPSG:4326\",\"edges\":\"karney\"}");
        for (DataType type : List.of(variant, geography, Types.uuid(), Types.json())) {
            byte[] file =
                    Crafted.edit(Samples.write(Samples.DEFAULTS, type, (Object) null), footer -> footer.with(5, null));
            assertThat(Samples.read(file).column(0).type()).isEqualTo(type);
        }
    }

    private static List<Object> alp(int type, int rows, String content) {
        Crafted.Page page = page(rows, hex(content));
        page.header().struct(5).with(2, 10);
        return values(Crafted.file(leaf(type, Crafted.REQUIRED), 0, rows, page));
    }

    private static byte[] int96(LocalDateTime time) {
        byte[] value = ByteBuffer.allocate(12)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(time.toLocalTime().toNanoOfDay())
                .putInt((int) time.toLocalDate().toEpochDay() + 2_440_588)
                .array();
        return Crafted.file(leaf(Crafted.INT96, Crafted.REQUIRED), 0, 1, page(1, value));
    }

    private static List<Object> values(byte[] file) {
        return Samples.read(file).column(0).toList();
    }
}
