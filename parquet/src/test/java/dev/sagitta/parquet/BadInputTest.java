package dev.sagitta.parquet;

import static dev.sagitta.compute.Expressions.col;
import static dev.sagitta.parquet.Samples.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Int64Array;
import dev.sagitta.compute.Compute;
import dev.sagitta.core.Allocator;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.MemoryLimitException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.Validation;
import dev.sagitta.core.ValueException;
import dev.sagitta.ipc.Ipc;
import dev.sagitta.ipc.IpcFormat;
import dev.sagitta.parquet.internal.thrift.CompactReader;
import dev.sagitta.parquet.internal.thrift.Struct;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.Schema;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest {
    @TempDir
    Path folder;

    private static Table sample() {
        RandomData data = new RandomData(3);
        return Table.of(
                "id", Samples.ids(40),
                "name", Samples.column(Types.string(), 40, row -> row % 9 == 0 ? null : "name " + row % 3),
                "flag", data.array(Types.bool(), 40),
                "price", data.array(Types.decimal128(24, 4), 40),
                "tags", data.array(Types.map(Types.string(), Types.list(Types.float32())), 40));
    }

    @Test
    void aDamagedPageNamesItsFileRowGroupAndColumn() throws IOException {
        byte[] bytes = ParquetWriter.toBytes(sample(), DEFAULTS.withRowGroupRows(25));
        Struct details = Crafted.footer(bytes)
                .list(4, Struct.class)
                .get(1)
                .list(1, Struct.class)
                .get(1)
                .struct(3);
        bytes[(int) details.number(9) - 1] ^= 1;
        Path path = Files.write(folder.resolve("trips.parquet"), bytes);
        assertThatThrownBy(() -> ParquetFile.open(path).toTable())
                .isInstanceOf(InvalidDataException.class)
                .hasMessageContainingAll("trips.parquet", "row group 1", "column \"name\"", "checksum");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4, 5, 6, 7, 9})
    void aDamagedEntryOfTheFooterNamesItsFileRowGroupAndColumn(int field) throws IOException {
        byte[] bytes = Crafted.edit(
                ParquetWriter.toBytes(sample(), DEFAULTS),
                footer -> Crafted.details(footer, 1).with(field, null));
        ParquetFile file = ParquetFile.open(Files.write(folder.resolve("trips.parquet"), bytes));
        assertThatThrownBy(file::toTable).hasMessageContainingAll("trips.parquet", "row group 0", "column \"name\"");
    }

    @Test
    void aChunkWithoutDetailsIsNamedByEveryUse() {
        ParquetFile file = ParquetFile.open(Crafted.edit(
                ParquetWriter.toBytes(sample(), DEFAULTS),
                footer -> Crafted.chunk(footer, 1).with(3, null)));
        for (Runnable use : List.<Runnable>of(
                file::toTable,
                file::info,
                () -> Samples.given(file, List.of("id"), col("name").eq("a")))) {
            assertThatThrownBy(use::run).hasMessageContainingAll("row group 0", "column \"name\"");
        }
    }

    @Test
    void aFileThatIsCutShortOrForeignSaysSo() {
        byte[] bytes = Samples.write(DEFAULTS, Types.int32(), 1);
        for (int size = 0; size < bytes.length; size++) {
            byte[] part = Arrays.copyOf(bytes, size);
            assertThatThrownBy(() -> ParquetFile.open(part))
                    .isInstanceOf(InvalidDataException.class)
                    .hasMessageContaining(size < 4 ? "not a Parquet file" : "cut short");
        }
        assertThatThrownBy(() -> ParquetFile.open(Ipc.toBytes(sample(), IpcFormat.FILE)))
                .hasMessageContaining("not a Parquet file");
    }

    /// Checksums cover the content of pages. Elsewhere a change can give another sound file, such as by a name.
    @ParameterizedTest
    @EnumSource
    void aChangedByteGivesAnErrorOrSoundRows(ParquetEncoding encoding) {
        RandomData data = new RandomData(encoding.name().hashCode());
        Table table = sample();
        byte[] bytes = ParquetWriter.toBytes(
                table,
                DEFAULTS.withEncoding(encoding)
                        .withCompression(data.pick(List.of(ParquetCompression.values())))
                        .withPageRows(25)
                        .withBloomFilters("name"));
        for (int trial = 0; trial < 100 * Samples.EFFORT; trial++) {
            byte[] changed = bytes.clone();
            int at = data.random().nextInt(bytes.length);
            changed[at] ^= (byte) data.random().nextInt(1, 256);
            assertErrorOr(changed, rows -> {
                if (at < Crafted.footerStart(bytes)) {
                    assertThat(rows).as("after a change at %d", at).isEqualTo(table);
                }
            });
        }
    }

    /// Most writers leave checksums out, so that damage reaches the decoders.
    @ParameterizedTest
    @EnumSource
    void aChangedByteWithoutChecksumsGivesAnErrorOrSoundRows(ParquetEncoding encoding) {
        Random random = new Random(encoding.name().hashCode());
        byte[] bytes = ParquetWriter.toBytes(
                sample(), DEFAULTS.withEncoding(encoding).withCompression(ParquetCompression.NONE));
        int end = (int) Crafted.chunk(Crafted.footer(bytes), 0).number(6);
        for (int start = 4; start < end; ) {
            CompactReader reader = new CompactReader(Arrays.copyOfRange(bytes, start, end));
            Struct header = reader.ifWhole();
            // The checksum moves to a field that nobody knows, and is padded to its old size.
            int size = reader.position();
            int spare = size - header.with(4, null).encode().length;
            byte[] unchecked = header.with(9, spare == 1 ? (Object) true : new byte[spare - 2])
                    .encode();
            System.arraycopy(unchecked, 0, bytes, start, size);
            start += size + header.count(3);
        }
        assertThat(Samples.read(bytes)).isEqualTo(sample());
        for (int trial = 0; trial < 100 * Samples.EFFORT; trial++) {
            byte[] changed = bytes.clone();
            changed[random.nextInt(end)] ^= (byte) random.nextInt(1, 256);
            assertErrorOr(changed, rows -> assertThat(rows.rowCount()).isEqualTo(40));
        }
    }

    @Test
    void aPageThatClaimsBillionsOfValuesIsRefusedBeforeTheyAreMade() {
        Crafted.Page page = Crafted.page(1, Crafted.hex("02000000 0200 02000000 0200"));
        page.header().struct(5).with(1, 2_000_000_000);
        byte[] file = Crafted.file(Crafted.leaf(Crafted.INT32, Crafted.REPEATED), 0, 1, page);
        assertErrorOr(file, rows -> assertThat(rows).isNull());
    }

    @Test
    void textThatIsNotUtf8IsRefused() {
        byte[] file = Crafted.file(
                Crafted.leaf(Crafted.BYTE_ARRAY, Crafted.REQUIRED).with(6, 0),
                0,
                2,
                Crafted.page(2, Crafted.hex("01000000 c3 01000000 a9")));
        assertThatThrownBy(() -> Samples.read(file)).hasMessageContainingAll("column \"x\"", "UTF-8");
    }

    @Test
    void encryptedColumnsUnderAPlainFooterAreRefused() {
        byte[] file =
                Crafted.edit(Samples.write(DEFAULTS, Types.int32(), 1), footer -> footer.with(8, Struct.choosing(1)));
        assertThatThrownBy(() -> ParquetFile.open(file)).hasMessageContaining("encrypted");
    }

    static Stream<DataType> refused() {
        return Stream.of(
                Types.denseUnion(Field.of("n", Types.int32())),
                Types.interval(IntervalType.Unit.MONTH_DAY_NANO),
                Types.struct(),
                Types.decimal64(18, -3),
                Types.fixedSizeBinary(0));
    }

    @ParameterizedTest
    @MethodSource("refused")
    void aTypeThatParquetCannotHoldIsRefusedBeforeAnythingIsWritten(DataType type) throws IOException {
        Schema schema = Schema.of(Field.of("id", Types.int32()), Field.of("odd", Types.list(type)));
        Path path = Files.writeString(folder.resolve("old.parquet"), "old");
        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        for (Runnable open : List.<Runnable>of(
                () -> ParquetWriter.open(path, schema), () -> ParquetWriter.open(stream, schema, DEFAULTS))) {
            assertThatThrownBy(open::run)
                    .isInstanceOf(TypeException.class)
                    .hasMessageContainingAll("column \"odd\"", type.toString());
        }
        assertThat(stream.size()).isZero();
        assertThat(folder.toFile().list()).containsExactly("old.parquet");
        assertThat(path).hasContent("old");
    }

    @Test
    void anOptionThatDoesNotSuitItsColumnIsRefused() {
        assertThatThrownBy(() -> ParquetWriter.toBytes(sample(), DEFAULTS.withBloomFilters("nme")))
                .hasMessageContainingAll("nme", "name");
        assertThatThrownBy(() -> ParquetWriter.toBytes(sample(), DEFAULTS.withEncoding("flag", ParquetEncoding.DELTA)))
                .hasMessageContainingAll("column \"flag\"", "DELTA");
    }

    @Test
    void secondsThatDoNotFitMillisecondsAreRefusedAndLeaveNoFile() {
        Table table = Table.of(
                "time", Compute.cast(Int64Array.of(0, Long.MAX_VALUE / 999), Types.timestamp(TimeUnit.SECOND)));
        Leaks.assertNone(() -> assertThatThrownBy(() -> {
                    try (ParquetWriter writer = ParquetWriter.open(folder.resolve("far.parquet"), table.schema())) {
                        writer.write(table).finish();
                    }
                })
                .isInstanceOf(ValueException.class)
                .hasMessageContainingAll("far.parquet", "column \"time\""));
        assertThat(folder).isEmptyDirectory();
    }

    /// No reading may leak, or ask for memory out of all proportion to these small files.
    private static void assertErrorOr(byte[] bytes, Consumer<Table> check) {
        Allocator allocator =
                Allocator.create(Allocator.Options.defaults().withCollect(false).withLimit(256 << 20));
        List<Consumer<ParquetFile>> uses = List.of(
                ParquetFile::info,
                file -> Samples.given(
                                file,
                                file.schema().names(),
                                col("id").gt(30),
                                col("name").eq("name 1"))
                        .close(),
                file -> {
                    try (Table rows = file.toTable()) {
                        rows.validate(Validation.FULL);
                        check.accept(rows);
                    }
                });
        for (Consumer<ParquetFile> use : uses) {
            ExecutionContext.current().withAllocator(allocator).run(() -> {
                try (ParquetFile file = ParquetFile.open(bytes)) {
                    use.accept(file);
                } catch (SagittaException e) {
                    assertThat(e).isNotInstanceOf(MemoryLimitException.class);
                }
            });
        }
        assertThat(allocator.stats().usedBytes()).isZero();
    }
}
