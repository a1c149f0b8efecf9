package dev.sagitta.cli;

import dev.sagitta.core.internal.text.Escapes;
import java.util.List;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/// Says in one sentence what is wrong with a command line.
final class UsageErrors {
    private UsageErrors() {}

    static String sentence(ParameterException e) {
        String help = "; see " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help";
        if (!(e instanceof UnmatchedArgumentException unmatched)
                || unmatched.getUnmatched().isEmpty()) {
            String message = String.valueOf(e.getMessage());
            return Character.toLowerCase(message.charAt(0)) + message.substring(1) + help;
        }
        String word = Escapes.quoted(unmatched.getUnmatched().getFirst());
        if (!unmatched.isUnknownOption() && e.getCommandLine().getParent() != null) {
            return "the argument " + word + " is one too many" + help;
        }
        List<String> similar = unmatched.getSuggestions();
        return "there is no " + (unmatched.isUnknownOption() ? "option " : "command ") + word
                + (similar.isEmpty() ? help : "; did you mean " + similar.getFirst() + "?");
    }
}
