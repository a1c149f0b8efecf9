package dev.sagitta.text;

import static dev.sagitta.text.Written.CSV;
import static dev.sagitta.text.Written.JSON;
import static dev.sagitta.text.Written.assertRoundTrip;
import static dev.sagitta.text.Written.column;
import static dev.sagitta.text.Written.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Interval;
import dev.sagitta.core.Allocator;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.TypeException;
import dev.sagitta.table.Table;
import dev.sagitta.table.WriteFormat;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StructType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TextWriterTest {
    private static final TextReadOptions READ = TextReadOptions.defaults();
    private final List<Notice> notices = new ArrayList<>();
    private final CsvWriteOptions heard = CSV.withNotices(notices::add);

    @Test
    void nullDiffersFromTheEmptyString() {
        try (Table table = column(Types.string(), "a", null, "")) {
            assertThat(text(table, CSV)).isEqualTo("a\na\n\n\"\"\n");
            assertRoundTrip(table, CSV, READ);
        }
    }

    @Test
    void cellsHaveQuotesOnlyWhereTheyNeedThem() {
        assertThat(text(CSV, Types.string(), "x y", "x;y", "x\"y", " x", "x ", "#x", "x#", "\uFEFFx", "\uFF21", "x\r"))
                .isEqualTo("a\nx y\n\"x;y\"\n\"x\"\"y\"\n\" x\"\n\"x \"\n\"#x\"\nx#\n\"\uFEFFx\"\n\uFF21\n\"x\r\"\n");
    }

    @Test
    void aValueThatLooksLikeTheNullTextIsQuoted() {
        assertThat(text(CSV.withNullText("NA"), Types.string(), "NA", null, "NAN"))
                .isEqualTo("a\n\"NA\"\nNA\nNAN\n");
        assertThat(text(CSV.withNullText("-1"), Types.int32(), -1, null, 1)).isEqualTo("a\n\"-1\"\n-1\n1\n");
        assertThatThrownBy(() -> CSV.withNullText("a,b")).isInstanceOf(ArgumentException.class);
    }

    @Test
    void formulasAreGuardedAndCounted() {
        assertThat(text(heard, Types.string(), "=1", "'=1", "+SUM(1,2)", "+1(555)0100", "@me", "-", "'x", "-5"))
                .isEqualTo("a\n'=1\n''=1\n\"'+SUM(1,2)\"\n+1(555)0100\n@me\n-\n'x\n-5\n");
        assertThat(notices).hasSize(1);
        assertThat(notices.getFirst().kind()).isEqualTo(Notice.Kind.ADJUSTED);
        assertThat(notices.getFirst().message()).contains("3 cells", "formula-guard");
        assertThat(text(heard.withFormulaGuard(false), Types.string(), "=1")).isEqualTo("a\n=1\n");
        assertThat(notices).hasSize(1);
    }

    @Test
    void namesThatLookLikeSomethingElseStayNames() {
        for (String name : List.of("2024", "1.5", "2024-01-01", "TRUE", "# notes", "=A1", "a,b", "{\"a\":1}", "[1]")) {
            try (Table one = column(Types.int64(), 1L, 2L);
                    Table alone = Table.of(name, one.column("a"));
                    Table two = Table.of(name, one.column("a"), "7", one.column("a"))) {
                assertRoundTrip(alone, CSV, READ);
                assertRoundTrip(two, CSV, READ);
                assertRoundTrip(two, JSON, READ);
            }
        }
    }

    @Test
    void rowsOfNullsAtTheEndSurviveOrAreReported() {
        try (Table numbers = column(Types.int64(), 1L, null, null);
                Table words = column(Types.string(), "x", null, null);
                Table both = Table.of("a", words.column("a"), "b", numbers.column("a"))) {
            assertThat(text(both, heard)).isEqualTo("a,b\nx,1\n,\n,\"\"\n");
            assertThat(text(numbers, heard)).isEqualTo("a\n1\n\"\"\n\"\"\n");
            assertRoundTrip(both, heard, READ);
            assertRoundTrip(numbers, heard, READ);
            assertThat(notices).isEmpty();
            assertRoundTrip(words, heard, READ.withKeepEmptyRows(true));
            assertThat(notices.getFirst().message()).contains("keep-empty-rows");
        }
    }

    @Test
    void valuesHaveTheirUsualSpellings() {
        assertJson(
                Types.float64(),
                "1.0 -0.0 \"NaN\" \"-Infinity\" null 1.0E20",
                1.0,
                -0.0,
                Double.NaN,
                Double.NEGATIVE_INFINITY,
                null,
                1e20);
        assertJson(
                Types.timestamp(TimeUnit.SECOND, "Europe/Paris"),
                "\"2024-01-01T01:00:00+01:00\" \"1880-01-01T00:00:00+00:00\"",
                Instant.parse("2024-01-01T00:00:00Z"),
                Instant.parse("1880-01-01T00:00:00Z"));
        assertJson(Types.binary(), "\"/wA=\"", (Object) new byte[] {-1, 0});
        assertJson(Types.uuid(), "\"00000000-0000-0001-0000-0000000000ff\"", new UUID(1, 255));
        assertJson(
                Types.interval(IntervalType.Unit.MONTH_DAY_NANO), "\"P1M2DT3S\"", new Interval(1, 2, 3_000_000_000L));
        assertJson(Types.list(Types.int32()), "[null,1] [] null", Arrays.asList(null, 1), List.of(), null);
        assertJson(Types.map(Types.int32(), Types.bool()), "{\"1\":true} {}", Map.of(1, true), Map.of());
        assertThat(text(CSV, Types.list(Types.string()), List.of("x"))).isEqualTo("a\n\"[\"\"x\"\"]\"\n");
    }

    @Test
    void documentsGoInAsTheyAreUnlessTheyAreBroken() {
        assertThat(text(JSON, Types.json(), "{\"x\":\n1.50}", "{", "1 2", "", null))
                .isEqualTo("{\"a\":{\"x\": 1.50}}\n{\"a\":\"{\"}\n{\"a\":\"1 2\"}\n{\"a\":\"\"}\n{\"a\":null}\n");
    }

    @Test
    void aKeyTwiceIsRefusedOnOpening() {
        List<Field> twice = List.of(Field.of("x", Types.int8()), Field.of("x", Types.int8()));
        OutputStream out = OutputStream.nullOutputStream();
        assertThatThrownBy(() -> TextWriter.open(out, Schema.of(twice), JSON)).hasMessageContaining("\"x\"");
        Schema nested = Schema.of(Field.of("a", Types.list(new StructType(twice))));
        assertThatThrownBy(() -> TextWriter.open(out, nested, CSV)).isInstanceOf(TypeException.class);
    }

    @ParameterizedTest
    @EnumSource
    void anAbortedStreamDoesNotPassForWhole(TextCompression compression) {
        for (WriteFormat format : List.of(
                CSV.withCompression(compression),
                JSON.withCompression(compression),
                JSON.withArray(true).withCompression(compression))) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            try (Table table = column(Types.int64(), 1L, 2L)) {
                format.open(Channels.newChannel(out), table.schema())
                        .write(table)
                        .abort();
            }
            assertThatThrownBy(() -> {
                        try (TextFile file = TextFile.open(new ByteArrayInputStream(out.toByteArray()))) {
                            file.toTable().close();
                        }
                    })
                    .as(format.ending())
                    .isInstanceOf(SagittaException.class);
        }
    }

    @Test
    void aSharedValueIsWrittenInLittleMemory() {
        Object[] values = Collections.nCopies(400, "x".repeat(1 << 20)).toArray();
        Allocator small = Allocator.create(Allocator.Options.defaults().withLimit(160 << 20));
        try (Table table = column(Types.dictionary(Types.int32(), Types.string()), values)) {
            ExecutionContext.current().withAllocator(small).withThreads(1).run(() -> {
                try (TextWriter writer = TextWriter.open(OutputStream.nullOutputStream(), table.schema(), CSV)) {
                    assertThat(writer.write(table).writtenBytes()).isEqualTo(2 + 400L * ((1 << 20) + 1));
                    writer.finish();
                }
            });
        }
    }

    private static void assertJson(DataType type, String expected, Object... values) {
        assertThat(text(JSON, type, values).lines().map(line -> line.substring("{\"a\":".length(), line.length() - 1)))
                .containsExactly(expected.split(" "));
    }
}
