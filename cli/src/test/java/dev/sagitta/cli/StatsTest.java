package dev.sagitta.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Array;
import dev.sagitta.array.Float64Array;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.StringArray;
import dev.sagitta.table.Table;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.Types;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class StatsTest extends CommandTest {
    @Test
    void describesEachColumnAcrossBatches() {
        Table table = Table.of(
                "n", Int32Array.of(0, 0, 0, 0, 10, 19, 20, null),
                "city", StringArray.of("Oslo", "Oslo", "Rome", "Oslo", "a\u001b", "Rome", "Oslo", "Bern"));
        assertThat(output("stats", write("t.arrow", table, 3))).isEqualTo("""
                8 rows

                n: int32
                  nulls      1 (13%)
                  distinct   4
                  range      0 to 20
                  mean       7.0
                  histogram  █·········▂········▄

                city: string
                  nulls      0
                  distinct   4
                  range      "Bern" to "a\\u001b"
                  commonest  █████·····   50%  "Oslo"
                             ███·······   25%  "Rome"
                             █·········   13%  "a\\u001b"
                """);
    }

    @Test
    void drawsOnlyFiniteValuesHoweverFarApart() {
        double most = Double.MAX_VALUE;
        Table table = Table.of("x", Float64Array.of(-most, most, Double.NaN, Double.POSITIVE_INFINITY));
        assertThat(output("stats", write("t.arrow", table))).contains("histogram  █··················█");
    }

    @Test
    void goesOnPastDecimalsWithMoreDigitsThanTheirType() {
        Array tooLong = Array.fromBuffers(
                Types.decimal128(2, 0), 1, null, List.of(MemorySegment.ofArray(new long[] {0, 1})), List.of());
        assertThat(output("stats", write("t.arrow", Table.of("x", tooLong, "y", Int32Array.of(7)))))
                .contains("to 18446744073709551616", "mean       does not fit the type", "7 to 7");
    }

    @Test
    void takesAllNansAsOneValue() {
        double[] nans = LongStream.range(1, 9)
                .mapToDouble(bits -> Double.longBitsToDouble(-bits))
                .toArray();
        assertThat(output("stats", write("t.arrow", Table.of("x", Float64Array.of(nans)))))
                .contains("distinct   1");
    }

    @Test
    void readsChosenColumnsFromStandardInput() throws IOException {
        input = Files.readAllBytes(Path.of(write("t.arrows", people())));
        assertThat(output("stats", "-", "--columns", "age"))
                .contains("36 to 85")
                .doesNotContain("name");
    }

    @Test
    void describesColumnsOfAnyType() {
        for (int seed = 0; seed < 60; seed++) {
            RandomData data = new RandomData(seed);
            Table table = data.table(data.schema(8, 2), seed % 10 * 7);
            assertThat(output("stats", write("t.arrow", table)).lines().filter(line -> line.startsWith("  nulls")))
                    .hasSize(table.columnCount());
        }
    }
}
