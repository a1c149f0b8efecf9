package dev.sagitta.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.array.StringArray;
import dev.sagitta.table.Table;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextCommandsTest extends CommandTest {
    private static final String CSV = "name,age\nAda,36\n,85\n北京,\n";
    private static final String JSON = """
            {"name":"Ada","age":36}
            {"name":null,"age":85}
            {"name":"北京","age":null}
            """;
    private static final Table TABLE =
            Table.of("name", StringArray.of("Ada", null, "北京"), "age", Int64Array.of(36L, 85L, null));

    @ParameterizedTest
    @ValueSource(strings = {"cat", "head -n 2", "tail -n 2", "tail -c age", "schema", "stats", "layout age"})
    void textShowsAsArrowDoes(String line) throws IOException {
        String expected = output(command(line, write("a.arrow", TABLE))).replace("batch", "block");
        for (String content : List.of(CSV, JSON)) {
            input = content.getBytes(StandardCharsets.UTF_8);
            assertThat(output(command(line, text("export", content)))).isEqualTo(expected);
            assertThat(output(command(line, "-"))).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "tsv", "jsonl", "json", "parquet", "arrow", "arrows"})
    void everyFormatGoesThroughAPipe(String format) throws IOException {
        input = run("convert", text("a.csv", CSV), "-", "--format", format).bytes();
        assertThat(output("diff", "-", write("a.arrow", TABLE))).isEmpty();
        assertThat(output("validate", "-")).isEqualTo("standard input: valid, 3 rows, 2 columns\n");
    }

    @Test
    void rowsArePrintedInAFormat() {
        String file = write("a.arrow", TABLE, 2);
        assertThat(output("cat", file, "--format", "csv")).isEqualTo(CSV);
        assertThat(output("cat", file, "--format", "jsonl")).isEqualTo(JSON);
        assertThat(output("head", file, "-n", "1", "--format", "tsv")).isEqualTo("name\tage\nAda\t36\n");
        assertThat(output("tail", file, "-n", "2", "--format", "csv", "--out-header", "false", "--null-text", "NA"))
                .isEqualTo("NA,85\n北京,NA\n");
    }

    @Test
    void theSeparatorIsThatOfTheInputIfThatIsCsv() throws IOException {
        String semicolons = CSV.replace(',', ';');
        assertThat(output("cat", write("a.arrow", TABLE), "--format", "csv", "--separator", ";"))
                .isEqualTo(semicolons);
        assertThat(output("cat", text("a.csv", semicolons), "--format", "csv", "--separator", ";"))
                .isEqualTo(CSV);
        assertThat(output("cat", text("a.csv", CSV), "--format", "csv", "--out-separator", ";"))
                .isEqualTo(semicolons);
    }

    @Test
    void onlyATerminalGetsEscapes() {
        String file = write("a.arrow", Table.of("a", StringArray.of("\033[2Jé"), "b", Int32Array.of(1)));
        assertThat(output("cat", file, "--format", "csv")).isEqualTo("a,b\n\033[2Jé,1\n");
        terminals = Set.of(Console.Terminal.OUT);
        assertThat(output("cat", file, "--format", "tsv")).isEqualTo("a\tb\n\\u001b[2Jé\t1\n");
        assertThat(run("convert", file, "-", "--format", "csv", "--compression", "gzip")
                        .err())
                .contains("standard output is a terminal");
    }

    @Test
    void theGuardIsOnUnlessTurnedOffOnBothSides() throws IOException {
        String file = write("a.arrow", Table.of("a", StringArray.of("=1+1")));
        Outcome guarded = run("cat", file, "--format", "csv");
        assertThat(guarded.out()).contains("'=1+1");
        assertThat(guarded.err()).contains("formula-guard").hasLineCount(1);
        assertThat(output("cat", file, "--format", "csv", "--formula-guard", "false"))
                .isEqualTo("a\n=1+1\n");
        assertThat(output("cat", text("a.csv", guarded.out()), "--format", "jsonl", "--formula-guard=false"))
                .isEqualTo("{\"a\":\"'=1+1\"}\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a:b/1:2/          | --separator :            | {"a":1,"b":2}
            a/b/              | --header false -n 1      | {"column_1":"a"}
            1/2/              | --header                 | {"1":2}
            x,y/a,b/1,2/      | --skip-lines 1           | {"a":1,"b":2}
            a,b/-,?/          | --nulls -,?              | {"a":null,"b":null}
            a;b/1,234;2/      | --decimal-mark ,         | {"a":1.234,"b":2}
            a/03.04.24/       | --date-format %m.%d.%y   | {"a":"2024-03-04"}
            a/é/              | --encoding latin1        | {"a":"Ã©"}
            a,b/,/            | --keep-empty-rows        | {"a":null,"b":null}
            a=b,c/1,2/        | --type a=b=string        | {"a=b":"1","c":2}
            {}/1/             | --input-format csv       | {"{}":1}
            """)
    void eachFlagHasItsEffect(String lines, String flags, String expected) throws IOException {
        assertThat(output(command("cat " + flags + " --format jsonl", text("export", lines.replace('/', '\n')))))
                .isEqualTo(expected + "\n");
    }

    @Test
    void typesAreNamedAsTheyArePrinted() {
        for (DataType type : List.of(
                Types.uint16(),
                Types.largeString(),
                Types.decimal64(12, 2),
                Types.time(TimeUnit.SECOND),
                Types.duration(TimeUnit.NANOSECOND),
                Types.timestamp(TimeUnit.MILLISECOND, "Europe/Paris"),
                Types.dictionary(Types.int8(), Types.string()),
                Types.map(Types.string(), Types.list(Types.date32())),
                Types.struct(Field.of("x", Types.decimal128(5, 1)), Field.of("y", Types.bool())))) {
            assertThat(TypeNames.parse(type.toString())).isEqualTo(type);
        }
    }

    @Test
    void noticesAreFewOnStandardErrorAndAllInTheReport() throws IOException {
        String header = IntStream.range(0, 14).mapToObj(n -> "d" + n).collect(Collectors.joining(";"));
        String file = text("a.csv", header + "\n" + "03/04/2024;".repeat(13) + "03/04/2024\n");
        assertThat(run("diff", file, file).err())
                .hasLineCount(11)
                .startsWith("sagitta: a.csv: the column \"d0\" stays text")
                .contains("4 more notices")
                .doesNotContain("semicolon");
        assertThat(output("info", file))
                .contains("format:       CSV", "rows:         1\n", "detected:     the separator is a semicolon")
                .contains("doubt:        the column \"d13\"", "d13     string");
    }

    @Test
    void badRowsAreAnErrorOrElseListed() throws IOException {
        String file = text("a.csv", "a,b\n1,2\n3,4,5\n6,7\n");
        assertThat(run("convert", file, path("a.parquet")).err()).contains("a.csv, line 3", "bad-rows");
        assertThat(folder.resolve("a.parquet")).doesNotExist();
        Outcome outcome = run("convert", file, path("a.parquet"), "--bad-rows", path("bad.txt"));
        assertThat(outcome.err()).isEqualTo("sagitta: skipped 1 bad row; see bad.txt\n");
        assertThat(outcome.status()).isZero();
        assertThat(output("cat", path("a.parquet"), "--format", "csv")).isEqualTo("a,b\n1,2\n6,7\n");
        assertThat(output("cat", path("bad.txt"), "-c", "line,text", "--format", "jsonl"))
                .isEqualTo("{\"line\":3,\"text\":\"3,4,5\"}\n");
    }

    private String text(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content).toString();
    }

    /// The words of a line, with the file as the second.
    private static String[] command(String line, String file) {
        List<String> words = new ArrayList<>(List.of(line.split(" ")));
        words.add(1, file);
        return words.toArray(String[]::new);
    }
}
