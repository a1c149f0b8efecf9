package dev.sagitta.compute;

import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Parameter;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// What the function reference says of one function.
///
/// @param family the heading that it stands under
/// @param signature its arguments, then its options with their defaults
/// @param accepts the types of its arguments, in words
/// @param choices the values of each option that is a choice
/// @param elementwise whether each row of the result depends on that row alone
public record FunctionInfo(
        String name,
        String family,
        String signature,
        String summary,
        String accepts,
        Map<String, List<String>> choices,
        boolean elementwise) {

    static FunctionInfo of(String family, Definition function) {
        Map<String, List<String>> choices = new LinkedHashMap<>();
        for (Parameter parameter : function.parameters()) {
            if (parameter.type().isEnum()) {
                choices.put(parameter.name(), parameter.choiceNames());
            }
        }
        return new FunctionInfo(
                function.name(),
                family,
                function.signature(),
                function.summary(),
                function.accepts(),
                Collections.unmodifiableMap(choices),
                function.kind() == Definition.Kind.ELEMENT);
    }
}
