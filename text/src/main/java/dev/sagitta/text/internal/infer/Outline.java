package dev.sagitta.text.internal.infer;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.text.internal.values.Form;
import dev.sagitta.text.internal.values.Ladder;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.StructType;
import dev.sagitta.type.Types;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/// What is known of the values at one place. More values only ever widen it, and their order does not matter.
public sealed interface Outline {
    /// An object with more keys is more likely a map, and stays JSON.
    int MOST_FIELDS = 1000;

    /// The records of JSON may have this many keys together.
    int MOST_COLUMNS = 10_000;

    DataType type();

    /// Whether the user gave it, so that it cannot become something else.
    boolean isGiven();

    /// Values without parts.
    ///
    /// @param kinds those of all the cells, as in [Cells]
    record Leaf(Ladder ladder, int rung, int kinds) implements Outline {
        public Form form() {
            return ladder.form(rung);
        }

        @Override
        public DataType type() {
            return form().type();
        }

        @Override
        public boolean isGiven() {
            return ladder.isGiven();
        }
    }

    record Fields(SequencedMap<String, Outline> fields, boolean isGiven) implements Outline {
        @Override
        public StructType type() {
            return new StructType(fields.entrySet().stream()
                    .map(field -> Field.of(field.getKey(), field.getValue().type()))
                    .toList());
        }

        /// The fields of both, in order of first appearance.
        public Fields with(Fields other) {
            SequencedMap<String, Outline> both = new LinkedHashMap<>(fields);
            other.fields.forEach((name, field) -> both.merge(name, field, Outline::join));
            return new Fields(both, isGiven);
        }

        /// Just these fields, in this order.
        public Fields only(Collection<String> names) {
            SequencedMap<String, Outline> some = new LinkedHashMap<>();
            names.forEach(name -> some.put(name, requireNonNull(fields.get(name))));
            return new Fields(some, isGiven);
        }
    }

    /// Lists, or with `keys` objects that are read as maps.
    record Items(@Nullable Outline keys, Outline values, boolean isGiven) implements Outline {
        @Override
        public DataType type() {
            return keys == null ? Types.list(values.type()) : Types.map(keys.type(), values.type());
        }
    }

    /// Values that have no one shape, and so stay as they are written.
    record Json(boolean isGiven) implements Outline {
        @Override
        public DataType type() {
            return Types.json();
        }
    }

    /// Whether only nulls have been seen.
    default boolean isUnknown() {
        return this instanceof Leaf leaf && leaf.rung == 0 && !isGiven();
    }

    static SagittaException tooManyColumns() {
        return new InvalidDataException("the records have more than " + Previews.grouped(MOST_COLUMNS)
                + " different keys; set columns to choose some");
    }

    static Outline join(Outline left, Outline right) {
        if (left.isUnknown() || right.isUnknown()) {
            return left.isUnknown() ? right : left;
        }
        if (left instanceof Leaf a && right instanceof Leaf b) {
            return new Leaf(a.ladder, Math.max(a.rung, b.rung), a.kinds | b.kinds);
        }
        if (left instanceof Items a && right instanceof Items b) {
            Outline keys = a.keys == null ? null : join(a.keys, requireNonNull(b.keys));
            return new Items(keys, join(a.values, b.values), a.isGiven);
        }
        if (left instanceof Fields a && right instanceof Fields b) {
            Fields both = a.with(b);
            return both.fields.size() <= MOST_FIELDS || both.isGiven ? both : new Json(false);
        }
        return new Json(left.isGiven());
    }

    /// Whether values that were read as `own` need not be read again for `wider`.
    ///
    /// @param kept whether they are wanted, and not only proof that they fit
    static boolean stands(Outline own, Outline wider, boolean kept) {
        if (own.isUnknown()) {
            return true;
        }
        return switch (wider) {
            case Leaf(Ladder ladder, int rung, int _) ->
                own instanceof Leaf leaf
                        && (leaf.rung == rung
                                || (ladder.isText(rung) && ladder.isText(leaf.rung))
                                || (!kept && !wider.isGiven() && rung == ladder.lastRung()));
            case Fields(var fields, boolean _) ->
                own instanceof Fields struct
                        && struct.fields.entrySet().stream()
                                .allMatch(field ->
                                        stands(field.getValue(), requireNonNull(fields.get(field.getKey())), kept));
            case Items(var keys, Outline values, boolean _) ->
                own instanceof Items items
                        && stands(items.values, values, kept)
                        && (keys == null || stands(requireNonNull(items.keys), keys, kept));
            case Json _ -> !kept || own instanceof Json;
        };
    }
}
