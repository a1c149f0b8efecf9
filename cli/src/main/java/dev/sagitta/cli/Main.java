package dev.sagitta.cli;

import java.io.File;
import java.util.Arrays;

/// The entry point of the `sagitta` command.
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws Throwable {
        // A program owns the JVM: its arguments are not parsed, its failure is its own, and its threads may outlive it.
        if (arguments.length > 1 && arguments[0].equals("run") && Commands.isProgram(new File(arguments[1]))) {
            Jdk.addVectorApi();
            Jdk.runSource(Arrays.copyOfRange(arguments, 1, arguments.length));
        } else {
            System.exit(Commands.execute(Console.standard(), arguments));
        }
    }
}
