package dev.sagitta.type;

import java.util.List;
import java.util.Locale;

/// Lists of any length.
public record ListType(Field element, Kind kind) implements DataType {
    public enum Kind {
        /// 32-bit offsets.
        LIST,
        /// 64-bit offsets.
        LARGE_LIST,
        /// 32-bit offsets and sizes, so that lists can be out of order or overlap.
        LIST_VIEW,
        /// 64-bit offsets and sizes.
        LARGE_LIST_VIEW
    }

    @Override
    public List<Field> children() {
        return List.of(element);
    }

    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT) + "<" + element.describeType() + ">";
    }
}
