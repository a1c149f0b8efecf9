package dev.sagitta.text.internal.write;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.List;

/// A row is an object on a line of its own.
///
/// @param array whether an array holds them
record JsonLines(boolean array) implements Lines {
    @Override
    public Buffer head(Scope scope) {
        return Tokens.of(List.of(array ? "[" : ""), scope).text();
    }

    /// In an array the comma comes before a row, as only the first row is known to be one.
    @Override
    public Buffer rows(ArrayData rows, boolean first, Scope scope) {
        return array
                ? Nesting.objects(rows, ",\n", "", scope).text().from(first ? 1 : 0)
                : Nesting.objects(rows, "", "\n", scope).text();
    }

    @Override
    public String tail() {
        return array ? "\n]\n" : "";
    }

    @Override
    public String brokenTail() {
        return array ? ",\n" : "{\n";
    }
}
