package dev.sagitta.text.internal.read;

import static dev.sagitta.text.internal.read.Reading.CSV;
import static dev.sagitta.text.internal.read.Reading.column;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.table.Table;
import dev.sagitta.text.TextReadOptions;
import dev.sagitta.type.Field;
import dev.sagitta.type.Types;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InferenceTest {
    @Test
    void codesStayText() {
        assertThat(column("00123", "456")).isEqualTo("string [00123, 456]");
        assertThat(column("+4930123456", "+4930123457")).isEqualTo("string [+4930123456, +4930123457]");
        assertThat(column("0x1F", "1e999", "01.5")).isEqualTo("string [0x1F, 1e999, 01.5]");
        assertThat(column("123 456 789")).isEqualTo("string [123 456 789]");
        assertThat(column("12345-01-02")).isEqualTo("string [12345-01-02]");
        assertThat(column("Nan")).isEqualTo("string [Nan]");
        assertThat(column("0", "-0", "+5", " 7 ")).isEqualTo("int64 [0, 0, 5, 7]");
    }

    @Test
    void noWrittenDigitIsLost() {
        assertThat(column("9223372036854775807", "-9223372036854775808")).startsWith("int64");
        assertThat(column("1", "9223372036854775808")).isEqualTo("decimal128(38, 0) [1, 9223372036854775808]");
        assertThat(column("9007199254740993", "0.5")).isEqualTo("decimal128(38, 1) [9007199254740993.0, 0.5]");
        assertThat(column("1234567890123456.78")).isEqualTo("decimal128(38, 2) [1234567890123456.78]");
        assertThat(column("1".repeat(50))).startsWith("decimal256(76, 0)");
        assertThat(column("1".repeat(80))).isEqualTo("string [" + "1".repeat(80) + "]");
    }

    @Test
    void whatWasPrintedFromADoubleIsADouble() {
        assertThat(column(
                        "0.30000000000000004",
                        "0.10000000000000001",
                        "1.000000000000000056e-01",
                        "0.100000000000000000"))
                .isEqualTo("float64 [0.30000000000000004, 0.1, 0.1, 0.1]");
        assertThat(column("5.684341886080802e-14", "4.9e-324", "1.7976931348623157E308", "NaN", "-inf"))
                .isEqualTo("float64 [5.684341886080802E-14, 4.9E-324, 1.7976931348623157E308, NaN, -Infinity]");
        assertThat(column("10E-617")).isEqualTo("float64 [0.0]");
    }

    @Test
    void aLateValueWidensItsColumn() {
        assertThat(column("1", "2", "", "1.5")).isEqualTo("float64 [1.0, 2.0, null, 1.5]");
        assertThat(column("1.50", "2", "x")).isEqualTo("string [1.50, 2, x]");
        assertThat(column("2024-01-31", "2024-01-31 10:00"))
                .isEqualTo("timestamp[us] [2024-01-31T00:00, 2024-01-31T10:00]");
        assertThat(column("10:00", "10:00:00.123456789")).isEqualTo("time64[ns] [10:00, 10:00:00.123456789]");
        assertThat(column("2024-01-31T10:00Z", "2024-01-31 10:00")).startsWith("string");
        assertThat(column("true", "1")).isEqualTo("string [true, 1]");
    }

    @Test
    void nullWordsCountOnlyOutsideText() {
        assertThat(column("1", "NA", "\"\"", " ")).isEqualTo("int64 [1, null, null, null]");
        assertThat(column("DE", "NA", "", "\"\"")).isEqualTo("string [DE, NA, null, ]");
        assertThat(column("NA", "NA")).isEqualTo("string [NA, NA]");
        assertThat(column("", "")).isEqualTo("null [null, null]");
        Reading own = Reading.of("a,b\n-999,NA\n1,-999\n", CSV.withNulls("-999"));
        assertThat(own.describe(0) + own.describe(1)).isEqualTo("int64 [null, 1]string [NA, null]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024/1/31",
                "2024.01.31",
                "31/01/2024",
                "1/31/2024",
                "31.01.2024",
                "31-01-2024",
                "31 Jan 2024",
                "31-JAN-2024",
                "\"January 31, 2024\"",
                "Jan 31 2024",
                " 2024-01-31 "
            })
    void commonSpellingsOfADate(String cell) {
        assertThat(column(cell, "2024-02-01")).isEqualTo("date32 [2024-01-31, 2024-02-01]");
    }

    @Test
    void spelledTimes() {
        assertThat(column("1/31/2024 5:30 PM", "2/1/2024 12:05:09 am"))
                .isEqualTo("timestamp[us] [2024-01-31T17:30, 2024-02-01T00:05:09]");
        assertThat(column("2024-01-31 17:30:00 UTC", "2024-01-31T19:30:00+02:00"))
                .contains("UTC", "[2024-01-31T17:30:00Z, 2024-01-31T17:30:00Z]");
    }

    @Test
    void oneValueSettlesTheOthers() {
        assertThat(column("03/04/2024", "13/04/2024")).isEqualTo("date32 [2024-04-03, 2024-04-13]");
        assertThat(column("03/04/2024", "04/13/2024")).isEqualTo("date32 [2024-03-04, 2024-04-13]");
        assertThat(column("\"1,234\"", "5.5")).isEqualTo("float64 [1234.0, 5.5]");
        assertThat(column("\"1,234\"", "\"1,234,567\"")).isEqualTo("int64 [1234, 1234567]");
        assertThat(Reading.of("n;x\na;1.234\nb;5,5\nc;-1 000,25\n").describe(1))
                .isEqualTo("float64 [1234.0, 5.5, -1000.25]");
        assertThat(Reading.of("n;x\na;1.234\nb;5.5\n").describe(1)).isEqualTo("float64 [1.234, 5.5]");
    }

    @Test
    void twoReadingsStayTextUntilAnOptionSettlesThem() {
        String dates = "n,x\na,03/04/2024\nb,05/06/2024\n";
        assertThat(Reading.of(dates).describe(1)).isEqualTo("string [03/04/2024, 05/06/2024]");
        assertThat(Reading.of(dates).said()).contains("\"x\"", "date-format");
        assertThat(Reading.of(dates, CSV.withDateFormat("%m/%d/%Y")).describe(1))
                .isEqualTo("date32 [2024-03-04, 2024-05-06]");
        assertThat(Reading.of(dates, CSV.withType("x", Types.date32())).error()).contains("\"x\"", "date-format");

        String numbers = "n;x\na;1,234\nb;7\n";
        assertThat(Reading.of(numbers).describe(1)).isEqualTo("string [1,234, 7]");
        assertThat(Reading.of(numbers).said()).contains("\"x\"", "decimal-mark");
        assertThat(Reading.of(numbers, CSV.withDecimalMark(',')).describe(1)).isEqualTo("float64 [1.234, 7.0]");
        assertThat(Reading.of(numbers, CSV.withDecimalMark('.')).describe(1)).isEqualTo("int64 [1234, 7]");

        assertThat(Reading.of("n,x\na,\"12,5\"\n").said()).contains("decimal-mark");
        assertThat(Reading.of("n,x\na,31/01/24\n").said()).contains("century");
        assertThat(Reading.of("n,x\na,31/01/24\n", CSV.withDateFormat("%d/%m/%y"))
                        .describe(1))
                .isEqualTo("date32 [2024-01-31]");
    }

    @Test
    void aFewBadCellsAreNamed() {
        assertThat(Reading.of("n,x\na,1\nb,2\nc,#DIV/0!\nd,4\n").said())
                .contains("\"x\"", "\"#DIV/0!\" on line 4", "nulls");
        assertThat(Reading.of("n,x\na,1\nb,two\nc,three\n").said()).isEmpty();
    }

    @Test
    void numbersWithUnitsStayTextWithANotice() {
        Reading read = Reading.of("a,b,c,d\n12 kg,\"$1,249.50\",15%,12A\n1.5 kg,-3 \u20ac,2.5%,3 Main St\n");
        assertThat(read.describe(1)).isEqualTo("string [$1,249.50, -3 \u20ac]");
        assertThat(read.notices()).hasSize(3).allMatch(notice -> notice.contains("unit") && !notice.contains("\"d\""));
    }

    @Test
    void aNestedTypeReadsTheJsonInCells() {
        TextReadOptions options = CSV.withType("a", Types.list(Types.int8()))
                .withType("b", Types.struct(Field.of("s", Types.string()), Field.of("d", Types.date32())))
                .withType("c", Types.map(Types.string(), Types.float64()));
        String file = """
                a,b,c
                "[1,null]","{""s"":""a text that is long\\n"",""d"":""2024-01-31""}","{""k"":1}"
                ,{},NA
                [],,"{""k"":1.5}"
                """;
        assertThat(Reading.of(file, options).table().columns().toString())
                .isEqualTo("[[[1, null], null, []], [{s=a text that is long\n, d=2024-01-31}, {s=null, d=null}, null],"
                        + " [{k=1.0}, null, {k=1.5}]]");
        for (String cell : List.of("[300]", "[1", "1", "[1]}", "\"[1],\"\"w\"\":[2]\"")) {
            assertThat(Reading.of(file + cell + ",,\n", options).error()).contains("line 5", "\"a\"", "list<int8>");
        }
        assertThat(Reading.of(file + "[300],,\n", options.withBadRows(_ -> {})).notices())
                .containsExactly("bad 5: [300],,");
    }

    @Test
    void quotesKeepASpellingOfNullAmongText() {
        Reading read = Reading.of("a,b,c\n\"NA\",\"NA\",\"-9\"\nNA,1,2\n", CSV.withNulls("NA", "-9"));
        assertThat(read.columns().toString()).isEqualTo("[[NA, null], [null, 1], [null, 2]]");
        assertThat(Reading.of("a,b\nx,1\ny,NA\nz,2\n", CSV.withNulls("-9")).said())
                .contains("\"NA\" on line 3");
    }

    @Test
    void addressesAreNoNumbers() {
        assertThat(Reading.of("a;b\nx;192.168.100.200\n").describe(1)).isEqualTo("string [192.168.100.200]");
    }

    @Test
    void aBadDateFormatNamesItsOption() {
        assertThat(Reading.of("a,b\n", CSV.withDateFormat("%Q")).error()).startsWith("option date-format");
    }

    @Test
    void filesOfDifferentStylesGetOneType(@TempDir Path folder) throws IOException {
        List<Document> files = new ArrayList<>();
        for (String text : List.of("a,b,c,d\n1,NA,0.5,7\n", "a;b;c;d\n2024-01-31;2,5;9007199254740993;1,5\n")) {
            files.add(Document.open(Files.writeString(folder.resolve(files.size() + ".csv"), text), CSV));
        }
        Document.inferTogether(files);
        assertThat(files.getFirst().schema().fields().stream()
                        .map(field -> field.type().toString()))
                .containsExactly("string", "float64", "decimal128(38, 1)", "float64");
        assertThat(Table.concat(files.stream().map(Document::toTable).toList())
                        .column("b")
                        .toList())
                .containsExactly(null, 2.5);
    }

    @Test
    void givenTypes() {
        TextReadOptions options = CSV.withType("a", Types.int16())
                .withType("b", Types.decimal(38, 6))
                .withType("c", Types.dictionary(Types.int8(), Types.string()))
                .withType("d", Types.bool())
                .withType("e", Types.float64());
        Reading read = Reading.of("a,b,c,d,e,f\n007,-1e3,1,1,2,3\nNA,1,NA,0,2.5,4\n", options);
        assertThat(read.columns().toString())
                .isEqualTo("[[7, null], [-1000.000000, 1.000000], [1, NA], [true, false], [2.0, 2.5], [3, 4]]");
        assertThat(Reading.of("a,b\n1,2\n70000,3\n", CSV.withType("a", Types.int16()))
                        .error())
                .contains("line 3", "\"a\"", "out of range for int16");
        assertThat(Reading.of("fare,b\n1,2\n", CSV.withType("fair", Types.int16()))
                        .error())
                .contains("fair", "fare");
        assertThat(Reading.of("a,b,c\n1,2,x\n", CSV.withColumns("c", "a"))
                        .columns()
                        .toString())
                .isEqualTo("[[x], [1]]");
    }
}
