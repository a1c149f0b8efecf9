package dev.sagitta.text.internal.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Where the table starts, and whether it has a header.
class GuessTest {
    private static final String SUMS = "day,text,sum\n2024-01-02,Rent,-800\n2024-01-03,Pay,2100\n";
    private static final String WORDS = "name,city\nAnn,Rome\nBo,Oslo\n";

    static Stream<String> preambles() {
        return Stream.of(
                "Account:,123\nFrom:,2024-01-01\nTo:,2024-01-31\nCurrency:,EUR\n\n",
                "Report,Sales,\nDate,2024-01-01,\n,,\n",
                "#made by x, v1, today\n#more\n",
                "\"May\" report, final, v2, signed\n",
                "key,value\n".repeat(40),
                "a note\n".repeat(300),
                "# a note\n".repeat(300),
                ("a note" + "s".repeat(200) + "\n").repeat(100));
    }

    @ParameterizedTest
    @MethodSource("preambles")
    void notesMayOutnumberTheRows(String notes) {
        Reading read = Reading.of(notes + SUMS);
        assertThat(read.table()).isEqualTo(Reading.of(SUMS));
        assertThat(read.said()).contains("skipped");
    }

    @Test
    void titlesAboveTwoColumns() {
        assertThat(Reading.of("Contacts\n" + WORDS).table()).isEqualTo(Reading.of(WORDS));
        assertThat(Reading.of("Report, May\n" + WORDS.replace(',', '\t').replace("o\n", "o, NO\n"))
                        .names())
                .containsExactly("name", "city");
        assertThat(Reading.of("Report\nland,2020\nIT,1\n").names()).containsExactly("land", "2020");
        assertThat(Reading.of("Station,Oslo\nUnit,mm\n\nday,rain\n2024-01-01,1.5\n")
                        .names())
                .containsExactly("day", "rain");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name,city,,\nAnn,Rome,x,y\nBo,Oslo,z,w\nCy,Bern,q,r\n",
                "name,city,,\nAnn,Rome,,\nBo,Oslo,see note,w\nCy,Bern,,\n",
                "Full name,\nAnn,note\nBo,\nCy,\n",
                "# of items,name\nmany,Ann\nfew,Bo\n",
                "#, name\n#1, a\n2, b\n",
                "id,the scores\nx,1|2|3\ny,4|5|6\nz,7|8|9\n",
                "# of items\n1\n2\n",
                "Full name\nLi, Bo\nLee, Ann\nXu, Cy\n",
                "address\nMain St, Rome, IT\nHigh St, Oslo, NO\n",
                "review\nok\nbad\n\nGood, fast\n",
                "email\na\nb\nc;d;e\n",
                ",0\n0,1.5\n1,2.5\n",
                ",0,1\n0,5,6\n",
                "land,2020\nIT,1\nDE,3\n"
            })
    void theFirstLineIsTheHeader(String file) {
        assertThat(Reading.of(file).table().columns().getFirst())
                .hasSize((int) file.lines().count() - 1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1\tAnn\t\\N\n2\tBo\t3.5\n",
                "1,2.5,x\n2,NA,y\n",
                "\"1\",\"Ann\"\n\"2\",\"Bo\"\n",
                "10:00:00,start\n10:00:01,stop\n",
                "31 Jan 2024,start\n1 Feb 2024,stop\n",
                "1,A1,5\n2,33,6\n3,B2,7\n",
                "0,1\n5,7\n",
                "2001,2005\n1999,2003\n",
                "1.0e+00 -2.5e+00\n3.0e+00 4.0e+00\n"
            })
    void theFirstLineIsData(String file) {
        Reading read = Reading.of(file);
        assertThat(read.table().columns().get(1)).hasSize((int) file.lines().count());
        assertThat(read.said()).contains("taken for data");
    }

    @Test
    void rowsAreNotSkippedToMakeTheRestFit() {
        assertThat(Reading.of("name,city\nAnn,Rome,x\nBo,Oslo,3\nCy,Bern,4\n").error())
                .contains("line 2", "3 cells, not 2");
        assertThat(Reading.of("id,\"full name,c\nx,y,z\nu,v,w\n").error()).contains("line 1", "not closed");
        assertThat(Reading.of("a,b\n1,2\n\n" + SUMS).error()).contains("line 4", "3 cells, not 2");
    }

    @Test
    void doubtsAreSaid() {
        assertThat(Reading.of("Report\n1,2,3\n4,5,6\n").said()).contains("one column", "a comma", "skip-lines");
        assertThat(Reading.of("id,t\n1,\"say \\\"hi\\\"\"\n").said()).contains("backslash");
    }
}
