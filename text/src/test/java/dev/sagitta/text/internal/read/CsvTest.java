package dev.sagitta.text.internal.read;

import static dev.sagitta.text.internal.read.Reading.CSV;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.core.ExecutionContext;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;
import dev.sagitta.type.Types;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CsvTest {
    private static final String CLEAN = "id,name,paid,sum\n1,Ann,true,1.5\n2,Bo Li,false,2.25\n3,Cy,true,30\n";

    static Stream<String> savedFiles() {
        return Stream.of(
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r"),
                CLEAN.replace("\n", "\r\r\n"),
                CLEAN.strip(),
                "\ufeff" + CLEAN,
                "\ufeffsep=;\r\n" + CLEAN.replace(',', ';').replace('.', ','),
                CLEAN.replace(',', '\t'),
                CLEAN.replace(',', '|'),
                CLEAN.replace(",", ", "),
                CLEAN.replaceAll("[^,\n]+", "\"$0\""),
                CLEAN.replaceAll("[^,\n]+", "\"$0\"").replace(",", ", "),
                CLEAN.replace("\n", ",\n"),
                CLEAN.replace("\n", ",\n").replaceFirst(",\n", "\n"),
                CLEAN.replaceFirst("\n", ",\n"),
                "\n\n" + CLEAN.replace("\n2", "\n  \n\n2") + "\n \n",
                CLEAN + ",,,\n,,,\n",
                CLEAN.replace("true", "TRUE").replace("false", "False"),
                CLEAN.replaceFirst("id,", " id ,").replace("1.5", " 1.5 "),
                "Orders\n" + CLEAN,
                "Orders of May, final\n\n" + CLEAN,
                "Orders,,,\n,,,\n" + CLEAN,
                "Exported,2024-05-01\nBy,the shop\n" + CLEAN,
                "# one, two, three, four\n# five\n" + CLEAN,
                "Report, 2024\n" + CLEAN.replace(',', ';').replace('.', ','));
    }

    @ParameterizedTest
    @MethodSource("savedFiles")
    void aFileAsPeopleSaveItIsTheCleanTable(String saved) {
        assertThat(Reading.of(CLEAN).columns().toString())
                .isEqualTo("[[1, 2, 3], [Ann, Bo Li, Cy], [true, false, true], [1.5, 2.25, 30.0]]");
        assertThat(Reading.of(saved).table()).isEqualTo(Reading.of(CLEAN));
    }

    @Test
    void whatIsSkippedIsSaidAndCanBeKept() {
        assertThat(Reading.of("Orders\n\n" + CLEAN + ",,,\n").said())
                .contains("2 lines above", "\"Orders\"", "1 empty row");
        assertThat(Reading.of(CLEAN + ",,,\n", CSV.withKeepEmptyRows(true)).describe(0))
                .isEqualTo("int64 [1, 2, 3, null]");
        assertThat(Reading.of("a,,,\nw,x,y,z\n", CSV.withSkipLines(0)).columns().getFirst())
                .containsExactly("w");
        assertThat(Reading.of("x,y\n" + CLEAN, CSV.withSkipLines(1)).table()).isEqualTo(Reading.of(CLEAN));
    }

    @Test
    void emptyRowsAmongDataAreNulls() {
        assertThat(Reading.of("\"\",\n1,x\n", CSV.withHeader(false)).describe(0))
                .isEqualTo("int64 [null, 1]");
        assertThat(Reading.of("a,b\n1,x\n,\n2,y\n").describe(1)).isEqualTo("string [x, null, y]");
        assertThat(Reading.of("a\r\nx\r\n\r\n\"\"\r\n\r\n").describe(0)).isEqualTo("string [x, null, ]");
    }

    @Test
    void headers() {
        assertThat(Reading.of(",a,a,a_2\n0,1,2,3\n").names()).containsExactly("column_1", "a", "a_3", "a_2");
        assertThat(Reading.of("land,2019,2020\nx,1,2\n").names()).containsExactly("land", "2019", "2020");
        assertThat(Reading.of("# x,y\n1,2\n").names()).containsExactly("# x", "y");
        Reading bare = Reading.of("1,Ann,2.5\n2,Bo,3\n");
        assertThat(bare.describe(1)).isEqualTo("string [Ann, Bo]");
        assertThat(bare.said()).contains("header");
        Schema schema = Schema.of(Field.of("x", Types.string()), Field.of("y", Types.string()));
        assertThat(Reading.of("a,b\n", CSV.withHeader(false).withSchema(schema)).names())
                .containsExactly("x", "y");
        assertThat(Reading.of("name\nLi, Bo\nAnn\nCy\n").describe(0)).isEqualTo("string [Li, Bo, Ann, Cy]");
    }

    @Test
    void quotes() {
        assertThat(Reading.column(
                        "\"a\r\nb\"", "\"say \"\"hi\"\"\"", "\"\"\"\"", "5\" disk", "\"a\" or \"b\"", " \"x,y\" "))
                .isEqualTo("string [a\r\nb, say \"hi\", \", 5\" disk, \"a\" or \"b\", x,y]");
    }

    @Test
    void onlyAGuardedFormulaLosesItsApostrophe() {
        assertThat(Reading.column("'=1+1", "''=A1", "\"'@SUM(1,2)\"", "'tis", "'+1 555"))
                .isEqualTo("string [=1+1, '=A1, @SUM(1,2), 'tis, '+1 555]");
        assertThat(Reading.of("a,b\n1,'=1\n", CSV.withFormulaGuard(false)).describe(1))
                .isEqualTo("string ['=1]");
    }

    @Test
    void aBadRowIsAnErrorWithItsPlace() {
        assertThat(Reading.of(CLEAN + "4,Li, Bo,true,1\n").error())
                .contains("line 5, column 15", "5 cells, not 4", "Li, Bo");
        assertThat(Reading.of(CLEAN + "4,Li, Bo,true,\n").error()).contains("line 5", "5 cells");
        assertThat(Reading.of("a,b\r\n\"x\r\ny\",1\r\n2\r\n").error()).contains("line 4", "1 cell, not 2");
        assertThat(Reading.of("a,b\n1,2\n3,\"open\n4,5\n").error()).contains("line 3", "not closed");
        assertThat(Reading.of("a,b\n1,\"open\n2,\"shut\"\n").error()).contains("line 2", "not closed");
        assertThat(Reading.of("a,b\n1,2,3\n4,5,6\n").error()).contains("line 2", "3 cells, not 2");
    }

    @Test
    void skippedRowsAreHandedOverOnceAndInOrder() {
        Reading read = Reading.of(
                "a,b\n1,2\n3\nx,y\n4,\"open\n5,\"6\"\n7,8.5\n9,\"end\n",
                CSV.withType("a", Types.int32()).withBadRows(_ -> {}));
        assertThat(read.describe(0) + read.describe(1)).isEqualTo("int32 [1, 5, 7]float64 [2.0, 6.0, 8.5]");
        assertThat(read.notices()).containsExactly("bad 3: 3", "bad 4: x,y", "bad 5: 4,\"open", "bad 8: 9,\"end");
    }

    @Test
    void anotherEncodingMustBeNamed() {
        String text = "a,b\n1,x\n2,caf\u00e9\n";
        for (Charset charset :
                List.of(StandardCharsets.ISO_8859_1, StandardCharsets.UTF_16, StandardCharsets.UTF_16LE)) {
            byte[] bytes = text.getBytes(charset);
            assertThat(Reading.once(bytes, CSV, 0, false).error()).contains("encoding");
            assertThat(Reading.once(bytes, CSV.withEncoding(charset), 0, false)).isEqualTo(Reading.of(text));
        }
        assertThat(Reading.once(text.getBytes(StandardCharsets.ISO_8859_1), CSV, 3, false)
                        .error())
                .contains("line 3, column 6");
    }

    @Test
    void randomCellsComeBackWhateverTheBlocksAndThreads() {
        for (int seed = 0; seed < 30; seed++) {
            Random random = new Random(seed);
            List<List<Object>> columns = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
            StringBuilder file = new StringBuilder("a,b,c\n");
            for (int row = 0, rows = seed % 10 == 0 ? 3000 : 60; row < rows; row++) {
                for (int column = 0; column < 3; column++) {
                    String cell = (column == 0 ? "x" : "")
                            + text(random, "ab ,\"\n\r\u00e9", random.nextInt(10) == 0 ? 150 : 6);
                    columns.get(column).add(cell);
                    boolean bare = cell.matches("[a-b][^,\r\n]*") && random.nextBoolean();
                    file.append(bare ? cell : '"' + cell.replace("\"", "\"\"") + '"');
                    file.append(column < 2 ? "," : List.of("\n", "\r\n", "\r").get(random.nextInt(3)));
                }
            }
            byte[] bytes = file.toString().getBytes(StandardCharsets.UTF_8);
            for (int blockBytes : new int[] {0, 20 + random.nextInt(500)}) {
                ExecutionContext.current()
                        .withThreads(1 + seed % 3)
                        .withSimd(seed != 10)
                        .run(() -> assertThat(Reading.once(bytes, CSV, blockBytes, random.nextBoolean())
                                        .columns())
                                .isEqualTo(columns));
            }
        }
    }

    @Test
    void damagedFilesGiveOneAnswerWhateverTheBlocks() {
        Random random = new Random(1);
        for (int round = 0; round < 150; round++) {
            String damaged = "a,b\n" + text(random, "1,,\"\n\n\r x", 50);
            Reading skipping =
                    Reading.of(damaged, CSV.withSeparator(',').withSkipLines(0).withBadRows(_ -> {}));
            boolean hasBadRow = skipping.said().contains("bad ");
            assertThat(Reading.of(damaged, CSV.withSeparator(',').withSkipLines(0))
                                    .error()
                            != null)
                    .isEqualTo(hasBadRow);
        }
    }

    static String text(Random random, String letters, int longest) {
        return random.ints(random.nextInt(longest), 0, letters.length())
                .mapToObj(index -> "" + letters.charAt(index))
                .collect(Collectors.joining());
    }
}
