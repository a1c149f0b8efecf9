package dev.sagitta.cli;

import dev.sagitta.core.ArgumentException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/// Runs a single-file program. [Main] starts one that exists, so the parser sees this only for help and mistakes.
final class RunCommand extends Subcommand {
    private final Supplier<String> file = parameter("FILE.java", "The program's source.");

    RunCommand() {
        super("run", "Run a single-file Java program with Sagitta on its class path.");
        parameters("ARGS", 0, "The program's arguments.");
        spec.parser().stopAtPositional(true);
    }

    /// Whether these are `run` and a source file that exists.
    static boolean accepts(String[] arguments) {
        return arguments.length > 1
                && arguments[0].equals("run")
                && arguments[1].endsWith(".java")
                && Files.isRegularFile(Path.of(arguments[1]));
    }

    @Override
    int run(Console console) {
        throw new ArgumentException("there is no Java source file of this name").at(file.get());
    }
}
