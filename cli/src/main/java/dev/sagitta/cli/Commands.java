package dev.sagitta.cli;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.SagittaException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/// Parses the command line, runs a subcommand, and turns every failure into one sentence and an exit status.
final class Commands {
    static final int SUCCESS = 0;
    static final int BAD_DATA = 1;
    static final int BAD_USAGE = 2;

    private static final Map<String, Supplier<Subcommand>> ALL = new LinkedHashMap<>();

    static {
        ALL.put("cat", PrintCommand::cat);
        ALL.put("head", PrintCommand::head);
        ALL.put("tail", TailCommand::new);
        ALL.put("schema", SchemaCommand::new);
        ALL.put("info", InfoCommand::new);
        ALL.put("stats", StatsCommand::new);
        ALL.put("layout", LayoutCommand::new);
        ALL.put("validate", ValidateCommand::new);
        ALL.put("diff", DiffCommand::new);
        ALL.put("convert", ConvertCommand::new);
        ALL.put("sql", SqlCommand::new);
        ALL.put("run", RunCommand::new);
    }

    private Commands() {}

    static int execute(Console console, String... arguments) {
        if (arguments.length > 0 && arguments[0].equals("help")) {
            return arguments.length == 1 ? execute(console, "--help") : execute(console, arguments[1], "--help");
        }
        try {
            return run(parser(arguments).parseArgs(arguments), console);
        } catch (ParameterException e) {
            console.complain(UsageErrors.sentence(e));
            return BAD_USAGE;
        } catch (SagittaException e) {
            if (Console.isClosedPipe(e)) {
                return SUCCESS;
            }
            console.complain(ReadingCommand.explained(e));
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

    private static CommandLine parser(String[] arguments) {
        CommandSpec spec = CommandSpec.create()
                .name("sagitta")
                .addOption(Subcommand.help())
                .addOption(OptionSpec.builder("-V", "--version")
                        .versionHelp(true)
                        .description("Show the version.")
                        .build());
        spec.usageMessage()
                .description("Shows, checks and converts Arrow, Parquet, CSV and JSON.")
                .synopsisSubcommandLabel("COMMAND")
                .footer(
                        "",
                        "The format of an input comes from its content. A file named - is standard input or output.",
                        "The exit status is 0 for success, 1 for bad data or a difference, and 2 for bad usage.");
        CommandLine parser = new CommandLine(spec);
        // Each one that is added takes a millisecond or two, so a command that is named is added alone.
        Supplier<Subcommand> named = arguments.length == 0 ? null : ALL.get(arguments[0]);
        for (Supplier<Subcommand> command : named == null ? ALL.values() : List.of(named)) {
            parser.addSubcommand(command.get().specFor(arguments));
        }
        return parser.setExpandAtFiles(false).setOverwrittenOptionsAllowed(true).setUsageHelpWidth(100);
    }

    private static int run(ParseResult parsed, Console console) {
        ParseResult chosen = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
        if (parsed.isVersionHelpRequested()) {
            console.print(List.of("sagitta " + Main.class.getPackage().getImplementationVersion()));
            return SUCCESS;
        }
        boolean wantsHelp = parsed.isUsageHelpRequested() || chosen.isUsageHelpRequested();
        if (!wantsHelp && chosen.commandSpec().userObject() instanceof Subcommand command) {
            return command.perform(console);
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
