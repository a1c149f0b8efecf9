package dev.sagitta.cli;

import java.util.Arrays;

/// The entry point of the `sagitta` command.
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws Throwable {
        // A program owns the JVM: its arguments are not parsed, its failure is its own, and its threads may outlive it.
        if (RunCommand.accepts(arguments)) {
            Jdk.addVectorApi();
            Jdk.runSource(Arrays.copyOfRange(arguments, 1, arguments.length));
        } else {
            System.exit(Commands.execute(Console.standard(), arguments));
        }
    }
}
