package dev.sagitta.text.internal.values;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;

/// Room for one cell in its plain spelling, and for its value.
public record Scratch(Buffer text, Buffer value) {
    /// No longer cell is respelled.
    static final int LONGEST = 128;

    public static Scratch in(Scope scope) {
        Buffer both = scope.allocate(3L * LONGEST).zeroed();
        return new Scratch(both.slice(0, 2L * LONGEST), both.from(2L * LONGEST));
    }
}
