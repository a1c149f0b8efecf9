package dev.sagitta.array;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.Bounds;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.GrowingBuffer;
import dev.sagitta.core.internal.values.JavaTypes;
import dev.sagitta.core.internal.values.JavaValues;
import dev.sagitta.type.DataType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.Types;
import dev.sagitta.type.UnionType;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Builds unions. A plain `append` picks the field whose type suits the value's class, or else the first that holds it.
public final class UnionBuilder extends ArrayBuilder<UnionArray> {
    private final UnionType union;
    private final GrowingBuffer typeIds = addBuffer();
    private final @Nullable GrowingBuffer offsets;
    private final List<ArrayBuilder<?>> fields;

    UnionBuilder(UnionType type) {
        super(type);
        union = type;
        offsets = type.mode() == UnionType.Mode.DENSE ? addBuffer() : null;
        fields = type.fields().stream().<ArrayBuilder<?>>map(this::addChild).toList();
    }

    /// Appends a value, or a null, of the field at this position.
    public UnionBuilder append(int field, @Nullable Object value) {
        Bounds.checkIndex(fields, field, "field");
        append(new Choice(field, value));
        return this;
    }

    /// Appends a value, or a null, of the field with this name.
    public UnionBuilder append(String field, @Nullable Object value) {
        return append(union.indexOf(field), value);
    }

    private record Choice(int field, @Nullable Object value) {}

    @Override
    void write(Object value) {
        if (value instanceof Choice choice) {
            fields.get(choice.field()).append(choice.value());
            select(choice.field());
            return;
        }
        DataType suited = JavaTypes.find(value);
        // A float takes any number by rounding it, so the closer fields get the first chance.
        if (!offer(value, field -> field.equals(suited))
                && !(suited instanceof FloatType && offer(value, Types.float64()::equals))
                && !offer(value, field -> (field instanceof FloatType) == (suited instanceof FloatType))
                && !offer(value, _ -> true)) {
            throw JavaValues.doesNotFit(value, type);
        }
    }

    @Override
    boolean canHoldNull() {
        return fields.stream().anyMatch(ArrayBuilder::takesNull);
    }

    @Override
    void writeNull() {
        int field = 0;
        while (!fields.get(field).takesNull()) {
            field++;
        }
        write(new Choice(field, null));
    }

    @Override
    void writeEmpty() {
        if (fields.isEmpty()) {
            throw JavaValues.doesNotFit("a row", type);
        }
        fields.getFirst().appendFiller();
        select(0);
    }

    @Override
    void cut(long rows) {
        if (offsets == null) {
            fields.forEach(field -> field.truncate(Math.min(rows, field.length)));
        } else {
            for (long row = offsets.size() / Integer.BYTES - 1; row >= rows; row--) {
                fields.get(union.typeIds().indexOf((int) typeIds.get(row, 1)))
                        .truncate(offsets.get(row, Integer.BYTES));
            }
            offsets.truncate(rows * Integer.BYTES);
        }
        typeIds.truncate(rows);
    }

    /// Appends the value to the first of these fields that holds it, if there is one.
    private boolean offer(Object value, Predicate<DataType> candidate) {
        for (int field = 0; field < fields.size(); field++) {
            if (candidate.test(fields.get(field).type) && tryAppend(fields.get(field), value)) {
                select(field);
                return true;
            }
        }
        return false;
    }

    private static boolean tryAppend(ArrayBuilder<?> field, Object value) {
        try {
            field.append(value);
            return true;
        } catch (TypeException | ValueException | ArgumentException _) {
            return false;
        }
    }

    /// Makes the value just appended to `chosen` this row's.
    private void select(int chosen) {
        typeIds.append(union.typeIds().get(chosen), 1);
        if (offsets != null) {
            offsets.append(Layout.of(type).checkOffset(fields.get(chosen).length - 1), Integer.BYTES);
            return;
        }
        for (int field = 0; field < fields.size(); field++) {
            if (field != chosen) {
                fields.get(field).appendFiller();
            }
        }
    }
}
