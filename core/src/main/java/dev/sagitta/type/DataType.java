package dev.sagitta.type;

import java.util.List;

/// The type of a column's values. [Types] makes them; a `switch` takes them apart:
///
/// ```java
/// String kind = switch (type) {
///     case IntType(int bits, boolean signed) -> bits + "-bit integer";
///     case ListType list -> "list of " + list.element().type();
///     default -> type.toString();
/// };
/// ```
public sealed interface DataType
        permits NullType,
                BooleanType,
                IntType,
                FloatType,
                DecimalType,
                DateType,
                TimeType,
                TimestampType,
                DurationType,
                IntervalType,
                BinaryType,
                StringType,
                FixedSizeBinaryType,
                ListType,
                FixedSizeListType,
                StructType,
                MapType,
                UnionType,
                DictionaryType,
                RunEndType,
                ExtensionType {

    /// The fields of the child arrays, in order. A dictionary's values are not a child.
    default List<Field> children() {
        return List.of();
    }

    /// The type that says how values are laid out: this one, unless it is an extension.
    default DataType storage() {
        return this;
    }

    /// Whether the types are equal but for field metadata and the names inside lists, maps and run-end types, on
    /// which writers disagree.
    default boolean matches(DataType other) {
        return TypeMatching.matches(this, other);
    }
}
