package dev.sagitta.query;

import dev.sagitta.compute.Expression;
import dev.sagitta.core.ArgumentException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// How two queries are joined.
///
/// ```java
/// orders.join(customers, Join.left("customer").to("id").where(col("since").lt(col("day"))));
/// ```
///
/// @param condition what a pair with equal keys must also pass, or null
/// @param leftSuffix goes after the name of a left column that the right side has too
public record Join(
        Kind kind,
        List<String> leftKeys,
        List<String> rightKeys,
        @Nullable Expression condition,
        String leftSuffix,
        String rightSuffix) {

    public enum Kind {
        /// The pairs.
        INNER,
        /// The pairs, and each left row that is in none.
        LEFT,
        /// The pairs, and each right row that is in none.
        RIGHT,
        /// The pairs, and each row that is in none.
        FULL,
        /// Each left row that has a partner, once.
        SEMI,
        /// Each left row that has no partner.
        ANTI;

        /// Whether a left row without a partner is in the result.
        public boolean keepsLeft() {
            return this == LEFT || this == FULL || this == ANTI;
        }

        /// Whether a right row without a partner is in the result.
        public boolean keepsRight() {
            return this == RIGHT || this == FULL;
        }

        /// Whether the result has the left columns alone.
        public boolean onlyFilters() {
            return this == SEMI || this == ANTI;
        }
    }

    public Join {
        leftKeys = List.copyOf(leftKeys);
        rightKeys = List.copyOf(rightKeys);
        if (leftKeys.isEmpty() || leftKeys.size() != rightKeys.size()) {
            throw new ArgumentException(
                    "a join needs as many keys on each side, and at least one, not " + leftKeys + " and " + rightKeys);
        }
        if (kind.keepsRight() && Set.copyOf(leftKeys).size() < leftKeys.size()) {
            throw new ArgumentException("a right or full join keeps each key in its left column, so " + leftKeys
                    + " cannot name one twice; compare the other pair with where(...)");
        }
    }

    /// On keys that have the same names on both sides. A right column whose name is taken gets `_right` after it.
    public static Join of(Kind kind, String... keys) {
        return new Join(kind, List.of(keys), List.of(keys), null, "", "_right");
    }

    public static Join inner(String... keys) {
        return of(Kind.INNER, keys);
    }

    public static Join left(String... keys) {
        return of(Kind.LEFT, keys);
    }

    public static Join right(String... keys) {
        return of(Kind.RIGHT, keys);
    }

    public static Join full(String... keys) {
        return of(Kind.FULL, keys);
    }

    public static Join semi(String... keys) {
        return of(Kind.SEMI, keys);
    }

    public static Join anti(String... keys) {
        return of(Kind.ANTI, keys);
    }

    /// For keys that have other names on the right side.
    public Join to(String... keys) {
        return new Join(kind, leftKeys, List.of(keys), condition, leftSuffix, rightSuffix);
    }

    /// A further condition on each pair, as in SQL's ON. It names columns with their suffixes.
    public Join where(Expression more) {
        return new Join(
                kind, leftKeys, rightKeys, condition == null ? more : condition.and(more), leftSuffix, rightSuffix);
    }

    /// What goes after the names that both sides have.
    public Join suffixes(String left, String right) {
        return new Join(kind, leftKeys, rightKeys, condition, left, right);
    }
}
