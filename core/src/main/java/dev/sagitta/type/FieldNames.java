package dev.sagitta.type;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.text.Spelling;
import java.util.List;
import java.util.stream.Collectors;

/// Finds fields by name, and says what there is when that fails.
final class FieldNames {
    private static final int MOST_NAMES_SHOWN = 20;

    private FieldNames() {}

    static int indexOf(List<Field> fields, String name, String noun) {
        int found = -1;
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).name().equals(name)) {
                if (found >= 0) {
                    throw new ArgumentException(
                            "more than one " + noun + " is named \"" + name + "\"; choose it by position");
                }
                found = i;
            }
        }
        if (found < 0) {
            String names =
                    fields.stream().limit(MOST_NAMES_SHOWN).map(Field::name).collect(Collectors.joining(", "));
            String more =
                    fields.size() > MOST_NAMES_SHOWN ? " and " + (fields.size() - MOST_NAMES_SHOWN) + " more" : "";
            throw new ArgumentException("no " + noun + " is named \"" + name + "\"; " + suggestion(fields, name)
                    + "there are " + (fields.isEmpty() ? "none" : names + more));
        }
        return found;
    }

    private static String suggestion(List<Field> fields, String name) {
        List<String> near = Spelling.near(name, fields.stream().map(Field::name).toList());
        return near.isEmpty()
                ? ""
                : "the nearest " + (near.size() == 1 ? "is " : "are ") + String.join(", ", near) + "; ";
    }
}
