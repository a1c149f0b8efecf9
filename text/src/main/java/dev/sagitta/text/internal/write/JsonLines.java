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
        List<Strand> strands = Nesting.objects(rows, scope);
        strands.add(array ? 0 : strands.size(), new Strand.Literal(array ? ",\n" : "\n"));
        return Weave.of(strands, (int) rows.length(), scope).text().from(array && first ? 1 : 0);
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
