package dev.sagitta.core.internal.check;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.Validation;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.type.Field;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/// Checks arrays against the format. Safe on any buffers; a failure names the column, the row and the cause.
public final class Validator {
    /// The deepest that types may nest.
    public static final int MAX_DEPTH = 64;

    // Below this many values in all, columns are not worth waking another thread for.
    private static final long PARALLEL_VALUES = 1 << 17;

    private Validator() {}

    public static void array(ArrayData data, Validation level) {
        check(data, level, "field", 0);
    }

    /// Checks a struct whose children are the columns of a batch.
    public static void batch(ArrayData rows, Validation level) {
        check(rows, level, "column", -1);
        if (level == Validation.STRICT) {
            List<Field> fields = rows.type().children();
            for (int i = 0; i < fields.size(); i++) {
                requireDeclaredNulls(fields.get(i), rows.field(i));
            }
        }
    }

    /// Applies a check to each chunk, and names the first that fails.
    public static void each(Chunks chunks, String noun, Consumer<ArrayData> check) {
        Parallel.forEach(chunks.count(), index -> {
            try {
                check.accept(chunks.get(index));
            } catch (InvalidDataException e) {
                throw e.at(noun + " " + index);
            }
        });
    }

    public static void requireDeclaredNulls(Field field, ArrayData column) {
        if (!field.nullable() && column.layout().hasValidity() && column.nullCount() > 0) {
            throw atRow(
                            column.valid().next(false, 0, column.length()),
                            "a null, though the column is declared not null")
                    .at(place("column", field));
        }
    }

    public static String place(String noun, Field field) {
        return noun + " \"" + field.name() + "\"";
    }

    static SagittaException atRow(long row, String cause) {
        return new InvalidDataException(cause).at("row " + row);
    }

    private static void check(ArrayData data, Validation level, String childNoun, int depth) {
        if (depth > MAX_DEPTH) {
            throw new InvalidDataException("types are nested more than " + MAX_DEPTH + " deep");
        }
        StructureCheck.ownParts(data);
        List<Field> fields = data.type().children();
        IntConsumer child = index -> {
            try {
                check(data.child(index), level, "field", depth + 1);
            } catch (InvalidDataException e) {
                throw e.at(place(childNoun, fields.get(index)));
            }
        };
        if (level != Validation.CHEAP && data.length() > PARALLEL_VALUES / Math.max(1, fields.size())) {
            Parallel.forEach(fields.size(), child);
        } else {
            for (int index = 0; index < fields.size(); index++) {
                child.accept(index);
            }
        }
        // Many batches share one dictionary.
        if (data.hasDictionary() && !data.dictionary().hasPassed(level)) {
            try {
                check(data.dictionary(), level, "field", depth + 1);
            } catch (InvalidDataException e) {
                throw e.at("dictionary");
            }
        }
        StructureCheck.reachOfChildren(data);
        if (level != Validation.CHEAP) {
            ContentCheck.run(data);
        }
        if (level == Validation.STRICT) {
            RangeCheck.run(data);
        }
        data.markPassed(level);
    }
}
