package dev.sagitta.cli;

import java.util.Arrays;

/// The entry point of the `sagitta` command.
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws Throwable {
        if (arguments.length < 2 || !arguments[0].equals("run")) {
            System.err.println("Usage: sagitta run FILE.java [ARGS...]");
            System.exit(2);
        }
        Jdk.addVectorApi();
        Jdk.runSource(Arrays.copyOfRange(arguments, 1, arguments.length));
    }
}
