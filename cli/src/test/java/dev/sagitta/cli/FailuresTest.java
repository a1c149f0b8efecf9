package dev.sagitta.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Array;
import dev.sagitta.ipc.Ipc;
import dev.sagitta.ipc.IpcFormat;
import dev.sagitta.ipc.WriteOptions;
import dev.sagitta.table.Table;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailuresTest extends CommandTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shema FILE                               | there is no command "shema"; did you mean schema?
            head                                     | missing required parameter: 'FILE'
            head FILE --colums a                     | there is no option "--colums"; did you mean --columns?
            head FILE extra                          | the argument "extra" is one too many
            head FILE --limit -1                     | "-1" is not a whole number from 0 up
            head FILE --columns zip                  | no column is named "zip"; there are name, age
            layout FILE --batch 1                    | there is no batch 1 among 1
            convert FILE out.txt                     | out.txt: the name must end in
            convert FILE - --compression gzip        | --compression is none, lz4 or zstd
            convert FILE a.parquet --compression lzo | none, snappy, zstd, gzip or lz4 for Parquet, not "lzo"
            cat FILE --int96-unit days               | --int96-unit is s, ms, us or ns
            info FILE --row-group 0                  | only for Parquet
            convert FILE a.csv --compression lz4     | none, gzip or zstd for CSV
            convert FILE a.csv --format jsonl        | the ending of another format
            convert FILE a.arrow --null-text NA      | only for writing CSV
            cat FILE --format xml                    | --format is one of csv, tsv, jsonl, json, not "xml"
            cat FILE --input-format xml              | --input-format is csv, tsv, jsonl or json
            cat FILE --separator ;;                  | --separator is one character
            cat FILE --skip-lines many               | --skip-lines is a whole number
            cat FILE --encoding runes                | there is no encoding "runes"
            cat FILE --type zip                      | --type is NAME=TYPE
            cat FILE --type zip=list<word>           | there is no type "word"
            cat FILE --bad-rows FILE                 | needs a file of its own
            diff - -                                 | only one of the two
            run Missing.java --help                  | Missing.java: there is no Java source file
            """)
    void badUsageIsOneSentenceAndStatusTwo(String line, String message) {
        String file = write("a.arrow", people());
        Outcome outcome = run(Stream.of(line.split(" "))
                .map(word -> word.replace("FILE", file))
                .toArray(String[]::new));
        assertThat(outcome.err()).startsWith("sagitta: ").contains(message).hasLineCount(1);
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.out()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"cat", "head", "tail", "schema", "info", "layout", "validate"})
    void badDataIsOneSentenceAndStatusOne(String command) throws IOException {
        Files.writeString(folder.resolve("text\033.arrow"), "name,age\nAda,36\n");
        for (String name : List.of("text\033.arrow", "missing\033.arrow")) {
            Outcome outcome = run(command, path(name));
            assertThat(outcome.err())
                    .startsWith("sagitta: " + name.replace("\033", "\\u001b"))
                    .hasLineCount(1);
            assertThat(outcome.status()).isEqualTo(1);
        }
    }

    @Test
    void helpGoesToOutputOnlyWhenAskedFor() {
        assertThat(output("--help")).contains("cat", "convert", "run");
        assertThat(output("convert", "--help")).contains("--compression", "--date-format");
        assertThat(output("help", "convert")).isEqualTo(output("convert", "--help"));
        assertThat(run().err()).startsWith("Usage: sagitta");
        assertThat(run().status()).isEqualTo(2);
    }

    @Test
    void strictValidationChecksRangesAndGoesOnToTheNextFile() {
        String late = write("late.arrow", Table.of("t", Array.ofValues(Types.time(TimeUnit.SECOND), 1, 90_000)));
        assertThat(output("validate", late)).isEqualTo("late.arrow: valid, 2 rows, 1 column\n");
        Outcome outcome = run("validate", "--strict", late, write("a.arrow", people()));
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains("late.arrow", "column \"t\"", "row 1");
        assertThat(outcome.out()).startsWith("a.arrow: valid");
    }

    @Test
    void catPrintsTheRowsBeforeTheDamage() throws IOException {
        byte[] whole = Ipc.toBytes(
                numbers(20), IpcFormat.STREAM, WriteOptions.defaults().withBatchRows(10));
        Files.write(folder.resolve("cut.arrows"), Arrays.copyOf(whole, whole.length - 20));
        Outcome outcome = run("cat", path("cut.arrows"));
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).hasLineCount(3 + 10);
    }

    @Test
    void aClosedPipeIsQuietAndAFullDiskIsNot() {
        String file = write("n.arrow", numbers(5000));
        for (String[] command : new String[][] {{"cat", file}, {"info", file}, {"convert", file, "-"}}) {
            Outcome closed = runTo(failingWith("Broken pipe"), command);
            assertThat(closed.err()).isEmpty();
            assertThat(closed.status()).isZero();
            Outcome full = runTo(failingWith("No space left on device"), command);
            assertThat(full.err()).isEqualTo("sagitta: standard output: cannot write: No space left on device\n");
            assertThat(full.status()).isEqualTo(1);
        }
        assertThat(runTo(failingWith("Broken pipe"), "diff", file, write("a.arrow", people()))
                        .status())
                .isEqualTo(1);
    }

    private static OutputStream failingWith(String reason) {
        return new OutputStream() {
            @Override
            public void write(int unit) throws IOException {
                throw new IOException(reason);
            }
        };
    }
}
