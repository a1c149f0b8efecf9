package dev.sagitta.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.Sagitta;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class SqlTest extends CommandTest {
    @Test
    void printsAJoinOfAFileAndStandardInput() {
        String file = write("a=b.arrow", people());
        input = "age,group\n36,young\n85,old\n".getBytes(StandardCharsets.UTF_8);
        String sql = "select name, \"group\" from p join g using (age) order by age";
        assertThat(output("sql", sql, "--table", "p=" + file, "--table", "g=-", "--format", "csv"))
                .isEqualToNormalizingNewlines("name,group\nAda,young\n,old\n");
        assertThat(output("sql", "select 42 answer")).isEqualToIgnoringWhitespace("answer int32 ------ 42");
    }

    @Test
    void aPlanIsDrawnOnItsOwnLines() {
        assertThat(output("sql", "explain from range(3)"))
                .containsIgnoringCase("range")
                .doesNotContain("\\n");
    }

    @Test
    void writesTheResultEvenOverItsInput() {
        String file = write("n.arrow", numbers(10));
        assertThat(output("sql", "from n where n < 3", "--table", "n=" + file, "-o", file))
                .isEmpty();
        assertThat(Sagitta.read(Path.of(file))).isEqualTo(numbers(3));
    }

    @Test
    void aFailureIsOneLineAndWritesNothing() {
        Outcome wrong = run("sql", "selec 1", "-o", path("out.csv"));
        assertThat(wrong.status()).isEqualTo(Commands.BAD_DATA);
        assertThat(wrong.err()).hasLineCount(1).contains("syntax error");
        assertThat(folder).isEmptyDirectory();
        assertThat(run("sql", "from t", "--table", "t=" + path("gone.csv")).err())
                .contains("gone.csv");
        assertThat(run("sql", "from t", "--table", "t").err()).contains("NAME=PATH");
        assertThat(run("sql", "from t", "--table", "t=a", "--table", "T=b").status())
                .isEqualTo(Commands.BAD_USAGE);
    }
}
