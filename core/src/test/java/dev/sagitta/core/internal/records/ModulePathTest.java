package dev.sagitta.core.internal.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.table.Table;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.core.JsonParser;

class ModulePathTest {
    private static final String PROGRAM = """
            package app;
            import dev.sagitta.table.Table;
            import java.lang.invoke.MethodHandles;
            import java.util.List;
            public class Main {
                private enum Kind { A }
                private record Inner(Kind kind) {}
                private record Closed(int id, List<Inner> inner) {}
                public static void main(String[] arguments) {
                    var rows = List.of(new Closed(1, List.of(new Inner(Kind.A))));
                    var lookup = MethodHandles.lookup();
                    IO.println(Table.fromRecords(Closed.class, rows, lookup).toRecords(Closed.class, lookup));
                    var shown = List.of(new app.api.Shown(2));
                    IO.println(Table.fromRecords(app.api.Shown.class, shown).toRecords(app.api.Shown.class));
                    try {
                        IO.println(Table.fromRecords(Closed.class, rows).rowCount());
                    } catch (RuntimeException e) {
                        IO.println(e.getMessage());
                    }
                }
            }""";

    @TempDir
    Path folder;

    @Test
    void aClosedRecordNeedsALookupOrAnOpenPackage() throws Exception {
        assertThat(runInModule(""))
                .containsExactly(
                        "[Closed[id=1, inner=[Inner[kind=A]]]]",
                        "[Shown[id=2]]",
                        "app.Main$Closed is closed to Sagitta: pass MethodHandles.lookup() from module app as the last"
                                + " argument, or add \"opens app to dev.sagitta.core;\" to its module-info.java");
        assertThat(runInModule("opens app to dev.sagitta.core;")).endsWith("1");
    }

    private List<String> runInModule(String directive) throws Exception {
        String libraries =
                String.join(File.pathSeparator, homeOf(Table.class), homeOf(Nullable.class), homeOf(JsonParser.class));
        String classes = folder.resolve("classes").toString();
        int status = ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(
                        System.out,
                        System.err,
                        "-p",
                        libraries,
                        "-d",
                        classes,
                        write(
                                "module-info.java",
                                "module app { requires dev.sagitta.core; exports app.api; " + directive + "}"),
                        write("Shown.java", "package app.api; public record Shown(int id) {}"),
                        write("Main.java", PROGRAM));
        assertThat(status).isZero();
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=dev.sagitta.core",
                        "--module-path=" + libraries + File.pathSeparator + classes,
                        "--module=app/app.Main")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        return java.inputReader().readAllLines();
    }

    private String write(String name, String source) throws IOException {
        return Files.writeString(folder.resolve(name), source).toString();
    }

    private static String homeOf(Class<?> type) throws Exception {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI())
                .toString();
    }
}
