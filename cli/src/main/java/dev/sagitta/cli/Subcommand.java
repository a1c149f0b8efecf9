package dev.sagitta.cli;

/// One job of the command. Its fields are filled from the command line.
interface Subcommand {
    /// Returns the exit status, or throws what should be shown as an error.
    int run(Console console);
}
