package dev.sagitta;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadmeTest {
    private static final String PROGRAM = """
            import static dev.sagitta.compute.Expressions.*;
            import dev.sagitta.Sagitta;
            import dev.sagitta.table.Table;
            void main() {%s}
            """;

    @Test
    void theFirstExamplePrintsWhatItShows(@TempDir Path folder) throws Exception {
        String readme = Files.readString(Path.of("../README.md"));
        Files.writeString(folder.resolve("orders.csv"), block(readme, "csv"));
        Files.writeString(folder.resolve("Example.java"), PROGRAM.formatted(block(readme, "java")));
        String classes =
                System.getProperty("jdk.module.path", "") + File.pathSeparator + System.getProperty("java.class.path");
        Process example = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        classes,
                        "Example.java")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(example.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .endsWith(block(readme, "text"));
        assertThat(example.waitFor()).isZero();
    }

    private static String block(String markdown, String language) {
        int start = markdown.indexOf('\n', markdown.indexOf("```" + language)) + 1;
        return markdown.substring(start, markdown.indexOf("```", start));
    }
}
