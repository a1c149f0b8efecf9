package dev.sagitta.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.array.StringArray;
import dev.sagitta.table.Table;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.Metadata;
import org.junit.jupiter.api.Test;

class DiffTest extends CommandTest {
    @Test
    void batchesFormatAndMetadataMakeNoDifference() {
        for (int seed = 0; seed < 40; seed++) {
            RandomData random = new RandomData(seed);
            Table table = random.table(random.schema(3, 2), 40);
            String noted = write("b.arrows", table.withMetadata(Metadata.of("k", "v")), 11);
            assertThat(output("diff", write("a.arrow", table, 7), noted)).isEmpty();
        }
    }

    @Test
    void namesTheRowTheColumnAndBothValues() {
        Table other = Table.of("name", StringArray.of("Ada", "null", "北京", "x"), "age", Int32Array.of(36, 84, 1, 2));
        Outcome outcome = run("diff", write("a.arrow", people(), 2), write("b.arrow", other, 3));
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).isEqualTo("""
                row 1, column "name": null in a.arrow, but "null" in b.arrow
                row 1, column "age": 85 in a.arrow, but 84 in b.arrow
                row 2, column "age": null in a.arrow, but 1 in b.arrow
                rows: 3 in a.arrow, but 4 in b.arrow
                """);
    }

    @Test
    void stopsAtTheLimitButStillCountsRows() {
        String a = write("a.arrow", numbers(1000), 10);
        String b = write("b.arrow", numbers(1000).slice(1, 999), 10);
        assertThat(run("diff", a, b, "--limit", "1").out()).isEqualTo("""
                row 0, column "n": 0 in a.arrow, but 1 in b.arrow
                more rows differ
                rows: 1,000 in a.arrow, but 999 in b.arrow
                """);
        String c = write("c.arrow", numbers(1001).slice(1, 1000));
        assertThat(run("diff", a, c, "--limit", "0").status()).isEqualTo(1);
    }

    @Test
    void comparesTheColumnsThatBothHave() {
        Table a = Table.of("x", Int32Array.of(1), "y", Int32Array.of(1), "gone", Int32Array.of(1));
        Table b = Table.of("y", Int32Array.of(2), "x", Int64Array.of(1), "new", Int32Array.of(1));
        assertThat(run("diff", write("a.arrow", a), write("b.arrow", b)).out()).isEqualTo("""
                column "x": int32 in a.arrow, but int64 in b.arrow
                column "gone": only in a.arrow
                column "new": only in b.arrow
                the columns are in a different order
                row 0, column "y": 1 in a.arrow, but 2 in b.arrow
                """);
    }

    @Test
    void showsWhereLongValuesPart() {
        String a = write("a.arrow", Table.of("s", StringArray.of("x".repeat(500) + "one")));
        String b = write("b.arrow", Table.of("s", StringArray.of("x".repeat(500) + "two")));
        assertThat(run("diff", a, b).out()).contains(": ...xxx", "xone\" in a.arrow", "xtwo\" in b.arrow");
    }
}
