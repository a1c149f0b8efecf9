package dev.sagitta.text.internal.infer;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.text.internal.values.Cells;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/// The values at one place in the rows of a block: a column, a field in it, or the items of its lists.
public interface Node {
    int count();

    /// As in [Cells]. It is 0 if all are null.
    int kinds();

    /// Where a value is in the block's text.
    int position(int row);

    /// Strings come without their escapes.
    Cells cells();

    /// Each value as its JSON text.
    default Cells json() {
        return cells();
    }

    /// Those that some object has, which each have a value for every object. Null if there were too many.
    default @Nullable SequencedMap<String, Node> fields() {
        return null;
    }

    /// Null if lists or maps were not looked into.
    default @Nullable Items items() {
        return null;
    }

    /// What is in the lists or maps, and where each one's share starts.
    record Items(Buffer offsets, @Nullable Node keys, Node values) {}
}
