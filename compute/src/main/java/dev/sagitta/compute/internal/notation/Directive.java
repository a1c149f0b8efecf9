package dev.sagitta.compute.internal.notation;

import dev.sagitta.core.ArgumentException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// One step of a format such as `%Y-%m-%d`: a field, or one byte that stands for itself.
///
/// @param padded false after the flag `-`
record Directive(char letter, boolean padded, byte literal) {
    static final char LITERAL = '%';
    /// `%:z`, an offset with a colon.
    static final char COLON_OFFSET = ':';
    /// Seconds that never have decimals.
    static final char WHOLE_SECONDS = '!';

    private static final Pattern PART = Pattern.compile("%(-?)(:z|Ez|[EO]?.?)|[^%]+", Pattern.DOTALL);
    private static final Map<String, String> SHORTHANDS = Map.of(
            "F", "%Y-%m-%d",
            "D", "%m/%d/%y",
            "x", "%m/%d/%y",
            "T", "%H:%M:%S",
            "R", "%H:%M",
            "X", "%H:%M:%!",
            "r", "%I:%M:%! %p",
            "c", "%a %b %e %H:%M:%! %Y",
            "n", "\n",
            "t", "\t");

    /// The steps of a format, whose fields must be among the `known` letters.
    static List<Directive> compile(String format, String known) {
        List<Directive> steps = steps(format, known);
        if (steps.stream().allMatch(step -> step.letter() == LITERAL)) {
            throw new ArgumentException("\"" + format + "\" has no field; fields are written as in %Y-%m-%d %H:%M:%S")
                    .at("option format");
        }
        return steps;
    }

    private static List<Directive> steps(String format, String known) {
        List<Directive> steps = new ArrayList<>();
        for (Matcher part = PART.matcher(format); part.find(); ) {
            String field = part.group(2) == null ? "%" : part.group(2).replaceFirst("^[EO](?=[^z])", "");
            String shorthand = SHORTHANDS.get(field);
            if (field.equals("%")) {
                for (byte literal : Ascii.bytes(part.group(2) == null ? part.group() : field)) {
                    steps.add(new Directive(LITERAL, true, literal));
                }
            } else if (shorthand != null) {
                steps.addAll(steps(shorthand, known + WHOLE_SECONDS));
            } else if (field.equals(":z") || field.equals("Ez")) {
                steps.add(new Directive(COLON_OFFSET, true, (byte) 0));
            } else if (field.length() == 1 && known.contains(field)) {
                steps.add(new Directive(field.charAt(0), part.group(1).isEmpty(), (byte) 0));
            } else {
                throw new ArgumentException(
                                "\"" + part.group() + "\" is no field that it knows; write %% for a percent sign")
                        .at("option format");
            }
        }
        return steps;
    }

    /// Whether some step has one of these letters.
    static boolean anyOf(List<Directive> steps, String letters) {
        return steps.stream().anyMatch(step -> letters.indexOf(step.letter()) >= 0);
    }
}
