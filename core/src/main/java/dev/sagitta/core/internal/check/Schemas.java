package dev.sagitta.core.internal.check;

import dev.sagitta.core.TypeException;
import dev.sagitta.type.Schema;

/// Says how a schema departs from the one expected.
public final class Schemas {
    private Schemas() {}

    /// `what` names the thing that has the schema `actual`.
    @SuppressWarnings("ReferenceEquality")
    public static void requireMatch(Schema expected, Schema actual, String what) {
        if (expected != actual && !expected.matches(actual)) {
            throw new TypeException(what + " " + firstDifference(expected, actual));
        }
    }

    private static String firstDifference(Schema expected, Schema actual) {
        for (int i = 0; i < Math.min(expected.size(), actual.size()); i++) {
            if (!expected.select(i).matches(actual.select(i))) {
                return "has the column (" + actual.field(i) + ") where (" + expected.field(i) + ") is expected";
            }
        }
        return "has " + actual.size() + " columns where " + expected.size() + " are expected";
    }
}
