package dev.sagitta.compute;

import static java.util.Objects.requireNonNull;

/// A column to sort by.
///
/// ```java
/// Table sorted = Compute.sort(trips, SortKey.asc("vendor"), SortKey.desc("fare").nullsFirst());
/// ```
public record SortKey(String column, SortOrder order, NullPlacement nullPlacement) {
    public SortKey {
        requireNonNull(column, "column");
        requireNonNull(order, "order");
        requireNonNull(nullPlacement, "nullPlacement");
    }

    /// Ascending, with nulls last.
    public static SortKey asc(String column) {
        return new SortKey(column, SortOrder.ASCENDING, NullPlacement.AT_END);
    }

    /// Descending, with nulls last.
    public static SortKey desc(String column) {
        return new SortKey(column, SortOrder.DESCENDING, NullPlacement.AT_END);
    }

    /// This key with nulls first.
    public SortKey nullsFirst() {
        return new SortKey(column, order, NullPlacement.AT_START);
    }
}
