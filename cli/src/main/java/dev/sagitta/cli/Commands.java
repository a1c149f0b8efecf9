package dev.sagitta.cli;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.SagittaException;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/// Parses the command line, runs a subcommand, and turns every failure into one sentence and an exit status.
@Command(
        name = "sagitta",
        description = "Shows, checks and converts Arrow data.",
        synopsisSubcommandLabel = "COMMAND",
        footer = {
            "",
            "The format of an input comes from its content. A file named - is standard input or output.",
            "The exit status is 0 for success, 1 for bad data or a difference, and 2 for bad usage."
        })
final class Commands {
    static final int SUCCESS = 0;
    static final int BAD_DATA = 1;
    static final int BAD_USAGE = 2;

    private static final List<Class<? extends Subcommand>> ALL = List.of(
            PrintCommand.Cat.class,
            PrintCommand.Head.class,
            SchemaCommand.class,
            InfoCommand.class,
            LayoutCommand.class,
            ValidateCommand.class,
            DiffCommand.class,
            ConvertCommand.class,
            Run.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    /// Reached only for help and mistakes: [Main] starts a program that exists.
    @Command(name = "run", description = "Run a single-file Java program with Sagitta on its class path.")
    static final class Run implements Subcommand {
        @Parameters(index = "0", paramLabel = "FILE.java", description = "The program's source.")
        String file = "";

        @Parameters(index = "1..*", paramLabel = "ARGS", description = "The program's arguments.")
        List<String> arguments = new ArrayList<>();

        @Override
        public int run(Console console) {
            throw new ArgumentException("there is no Java source file of this name").at(file);
        }
    }

    private Commands() {}

    static boolean isProgram(File file) {
        return file.getName().endsWith(".java") && file.isFile();
    }

    static int execute(Console console, String... arguments) {
        try {
            return run(parser(arguments).parseArgs(arguments), console);
        } catch (ParameterException e) {
            console.complain(UsageErrors.sentence(e));
            return BAD_USAGE;
        } catch (SagittaException e) {
            if (Console.isClosedPipe(e)) {
                return SUCCESS;
            }
            console.complain(e.getMessage());
            return e instanceof ArgumentException ? BAD_USAGE : BAD_DATA;
        } catch (OutOfMemoryError _) {
            console.complain("Java's heap is full; give it more, as with SAGITTA_OPTS=-Xmx16g");
            return BAD_DATA;
        } catch (RuntimeException | Error e) {
            console.complain("a fault in Sagitta: " + e
                    + Stream.of(e.getStackTrace())
                            .filter(frame -> frame.getClassName().startsWith("dev.sagitta."))
                            .findFirst()
                            .map(frame -> ", in " + frame)
                            .orElse(""));
            return BAD_DATA;
        }
    }

    /// Reading a subcommand's annotations takes milliseconds, so one that is named leaves the others unread.
    private static CommandLine parser(String[] arguments) {
        List<Class<? extends Subcommand>> named = ALL.stream()
                .filter(command -> arguments.length > 0
                        && command.getAnnotation(Command.class).name().equals(arguments[0]))
                .toList();
        CommandLine parser = new CommandLine(new Commands());
        (named.isEmpty() ? ALL : named).forEach(parser::addSubcommand);
        return parser.setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setStopAtPositional(named.contains(Run.class))
                .setUsageHelpWidth(100);
    }

    private static int run(ParseResult parsed, Console console) {
        ParseResult chosen = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
        if (parsed.isVersionHelpRequested()) {
            console.print(List.of("sagitta " + Main.class.getPackage().getImplementationVersion()));
            return SUCCESS;
        }
        boolean wantsHelp = parsed.isUsageHelpRequested() || chosen.isUsageHelpRequested();
        if (!wantsHelp && chosen.commandSpec().userObject() instanceof Subcommand command) {
            return command.run(console);
        }
        String usage = chosen.commandSpec().commandLine().getUsageMessage(CommandLine.Help.Ansi.OFF);
        if (wantsHelp) {
            console.print(usage.lines().toList());
            return SUCCESS;
        }
        console.err().print(usage);
        return BAD_USAGE;
    }
}
