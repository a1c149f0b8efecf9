package dev.sagitta.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Array;
import dev.sagitta.array.Int8Array;
import dev.sagitta.array.StringArray;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.ipc.Ipc;
import dev.sagitta.ipc.IpcFormat;
import dev.sagitta.table.Table;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import dev.sagitta.type.Types;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ShowingTest extends CommandTest {
    private static final String PEOPLE = """
            name   |   age
            string | int32
            -------+------
            Ada    |    36
            null   |    85
            北京   |  null
            """;

    @Test
    void catFindsTheFormatFromTheContent() throws IOException {
        for (IpcFormat format : IpcFormat.values()) {
            input = Ipc.toBytes(people(), format);
            assertThat(output("cat", "-")).isEqualTo(PEOPLE);
            assertThat(output("cat", Files.write(folder.resolve("@data"), input).toString()))
                    .isEqualTo(PEOPLE);
        }
    }

    @Test
    void catPrintsEveryRowInOrderOnAnyNumberOfThreads() {
        String file = write("n.arrow", numbers(300_000), 70_001);
        String out = ExecutionContext.current().withThreads(3).call(() -> output("cat", file));
        assertThat(out.lines()
                        .skip(3)
                        .mapToLong(line -> Long.parseLong(line.strip()))
                        .toArray())
                .isEqualTo(LongStream.range(0, 300_000).toArray());
        assertThat(ExecutionContext.current().withThreads(1).call(() -> output("cat", file)))
                .isEqualTo(out);
    }

    @Test
    void smallBatchesLineUpAsOne() {
        Table table = Table.of("s", StringArray.of("a", "a much longer one"), "n", Int8Array.of(new byte[] {1, 2}));
        assertThat(output("cat", write("cut.arrow", table, 1))).isEqualTo(output("cat", write("whole.arrow", table)));
    }

    @Test
    void catKeepsValuesWholeAndHeadCutsThem() {
        String file = write("long.arrow", Table.of("s", StringArray.of("x".repeat(100_000))));
        assertThat(output("cat", file)).endsWith("\n" + "x".repeat(100_000) + "\n");
        assertThat(output("head", file)).endsWith("\n" + "x".repeat(37) + "...\n");
    }

    @Test
    void limitAndColumnsChooseWhatIsShown() {
        String file = write("n.arrows", numbers(100), 3);
        assertThat(output("head", file)).hasLineCount(3 + 10).endsWith(" 9\n");
        assertThat(output("cat", file, "--limit", "20")).hasLineCount(3 + 20);
        assertThat(output("head", "-n", "0", file)).hasLineCount(3);
        assertThat(output("head", write("p.arrow", people()), "--columns", "age, name"))
                .startsWith("  age | name\n");
    }

    @Test
    void schemaShowsMetadataAtEveryLevel() {
        Field x = Field.notNull("x", Types.float64()).withMetadata(Metadata.of("unit", "km"));
        Schema schema = Schema.of(x, Field.of("at", Types.struct(x))).withMetadata(Metadata.of("by", "\033[31m"));
        assertThat(output("schema", write("s.arrow", Table.fromRows(schema, List.of()))))
                .isEqualTo("""
                x: float64 not null
                  unit = km
                at: struct<x: float64 not null>
                  x: unit = km
                -- metadata --
                by = "\\u001b[31m"
                """);
    }

    @Test
    void infoCountsRowsAndBatches() {
        assertThat(output("info", write("n.arrows", numbers(2500), 1000)))
                .contains("format:       Arrow IPC stream\n", "rows:         2,500\n", "batches:      3\n");
    }

    @Test
    void layoutDrawsBuffersChildrenAndTheDictionary() {
        DataType words = Types.list(Types.dictionary(Types.int8(), Types.string()));
        Table table = Table.of(
                "n", Int8Array.of(new byte[3]), "w", Array.ofValues(words, List.of("to", "be"), null, List.of("to")));
        assertThat(output("layout", write("w.arrow", table), "w")).isEqualTo("""
                batch 0 of 1

                w: list<dictionary<int8, string>> (3 rows, 1 null)
                ├─ validity   1 B │ 1 │ 0 │ 1 │
                ├─ offsets   16 B │ 0 │ 2 │ 2 │ 3 │
                └─ item: dictionary<int8, string> (3 rows)
                   ├─ validity  0 B   all valid
                   ├─ indices   3 B │ 0 │ 1 │ 0 │
                   └─ dictionary: string (2 rows)
                      ├─ validity   0 B   all valid
                      ├─ offsets   12 B │ 0    │ 2    │ 4 │
                      └─ data       4 B │ "to" │ "be" │
                """);
    }

    @Test
    void everyTypeCanBeShown() {
        for (int seed = 0; seed < 60; seed++) {
            RandomData random = new RandomData(seed);
            String file = write("r.arrow", random.table(random.schema(4, 2), 12));
            assertThat(output("cat", file)).hasLineCount(3 + 12);
            assertThat(output("layout", file)).contains(" row");
        }
    }
}
