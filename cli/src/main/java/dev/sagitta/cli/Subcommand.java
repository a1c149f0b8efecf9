package dev.sagitta.cli;

import dev.sagitta.core.internal.text.Escapes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.TypeConversionException;

/// One job of the command. A subclass declares its arguments as fields, which have their values once it runs.
///
/// These calls stand in for picocli's annotations, whose proxy classes take longer to make than `head` takes to run.
abstract class Subcommand {
    final CommandSpec spec = CommandSpec.wrapWithoutInspection(this);

    private final List<Rare<?>> rares = new ArrayList<>();
    private boolean raresDeclared;

    /// An option that has no value until it is declared.
    private static final class Rare<T> implements Supplier<@Nullable T> {
        private final String name;
        private final Class<?> type;
        private final String label;
        private final String description;
        private @Nullable OptionSpec option;

        Rare(String name, Class<?> type, String label, String description) {
            this.name = name;
            this.type = type;
            this.label = label;
            this.description = description;
        }

        OptionSpec declare() {
            OptionSpec.Builder builder =
                    OptionSpec.builder(name).type(type).paramLabel(label).description(description);
            if (type == Boolean.class) {
                builder.arity("0..1").fallbackValue("true");
            } else if (type == List.class) {
                builder.auxiliaryTypes(String.class);
            }
            option = builder.build();
            return option;
        }

        @Override
        public @Nullable T get() {
            return option == null ? null : option.getValue();
        }
    }

    Subcommand(String name, String description) {
        spec.name(name)
                .addOption(help())
                .usageMessage()
                .abbreviateSynopsis(true)
                .description(description);
    }

    static OptionSpec help() {
        return OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help.")
                .build();
    }

    /// Returns the exit status, or throws what should be shown as an error.
    abstract int run(Console console);

    /// Whether the command line may have a rare option.
    final boolean mayHaveRare() {
        return raresDeclared;
    }

    /// Runs it, with whatever must come before and after.
    int perform(Console console) {
        return run(console);
    }

    /// The next positional argument.
    final Supplier<String> parameter(String label, String description) {
        return add(
                positional(label, description, "").type(String.class).arity("1").required(true));
    }

    /// The remaining positional arguments.
    final Supplier<List<String>> parameters(String label, int least, String description) {
        return add(positional(label, description, "..*")
                .type(List.class)
                .auxiliaryTypes(String.class)
                .initialValue(new ArrayList<>())
                .arity(least + "..*")
                .required(least > 0));
    }

    final Supplier<Boolean> flag(String name, String description) {
        return add(
                OptionSpec.builder(name).type(boolean.class).initialValue(false).description(description));
    }

    final Supplier<String> word(String name, String label, String otherwise, String description) {
        return add(OptionSpec.builder(name)
                .type(String.class)
                .initialValue(otherwise)
                .paramLabel(label)
                .description(description));
    }

    /// An option that is null unless it is given.
    final Supplier<@Nullable String> setting(String name, String label, String description) {
        return rare(new Rare<>(name, String.class, label, description));
    }

    /// An option that is null unless it is given, which it may be several times.
    final Supplier<@Nullable List<String>> settings(String name, String label, String description) {
        return rare(new Rare<>(name, List.class, label, description));
    }

    /// An option that is null unless it is given, and true unless `false` follows it.
    final Supplier<@Nullable Boolean> truth(String name, String description) {
        return rare(new Rare<>(name, Boolean.class, "BOOL", description));
    }

    /// All its arguments, or without the rare options if the command line cannot mean one, which starts sooner.
    final CommandSpec specFor(String[] arguments) {
        for (String word : arguments) {
            OptionSpec known = spec.optionsMap().get(word);
            if (word.startsWith("-") && word.length() > 1 && (known == null || known.usageHelp())) {
                rares.forEach(rare -> spec.addOption(rare.declare()));
                raresDeclared = true;
                break;
            }
        }
        return spec;
    }

    /// An option that takes a whole number.
    final Supplier<Long> count(String letter, String name, long otherwise, String description) {
        return add(OptionSpec.builder(letter, name)
                .type(long.class)
                .converters(Subcommand::parseCount)
                .initialValue(otherwise)
                .paramLabel("N")
                .description(description));
    }

    final Supplier<List<String>> columns() {
        return add(OptionSpec.builder("-c", "--columns")
                .type(List.class)
                .auxiliaryTypes(String.class)
                .initialValue(new ArrayList<>())
                .splitRegex(",\\s*")
                .paramLabel("NAME,...")
                .hideParamSyntax(true)
                .description("Only these columns, in this order."));
    }

    private PositionalParamSpec.Builder positional(String label, String description, String range) {
        return PositionalParamSpec.builder()
                .index(spec.positionalParameters().size() + range)
                .paramLabel(label)
                .description(description);
    }

    private <T> Supplier<T> add(PositionalParamSpec.Builder builder) {
        PositionalParamSpec parameter = builder.build();
        spec.addPositional(parameter);
        return parameter::getValue;
    }

    private <T> Supplier<T> add(OptionSpec.Builder builder) {
        OptionSpec option = builder.build();
        spec.addOption(option);
        return option::getValue;
    }

    private <T> Rare<T> rare(Rare<T> option) {
        rares.add(option);
        return option;
    }

    private static Long parseCount(String text) {
        if (!text.matches("\\d{1,18}")) {
            throw new TypeConversionException(Escapes.quoted(text) + " is not a whole number from 0 up");
        }
        return Long.valueOf(text);
    }
}
