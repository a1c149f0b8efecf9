package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Runs;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.DataType;
import dev.sagitta.type.RunEndType;
import dev.sagitta.type.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An array that stores each run of equal values once. Finding a row is a binary search.
public final class RunEndArray extends TypedArray<RunEndArray, Object> {
    private final Array values;

    RunEndArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
        values = lend(data.child(1));
    }

    /// Existing runs as one array, without a copy. Run `i` has `values[i]` up to but not including row `runEnds[i]`.
    public static RunEndArray of(IntegerArray<?, ?> runEnds, Array values) {
        DataType type = Types.runEndEncoded(runEnds.type(), values.type());
        long length = runEnds.length() == 0 ? 0 : runEnds.getLong(runEnds.length() - 1);
        return (RunEndArray) Parts.join(type, length, List.of(), List.of(runEnds, values));
    }

    @Override
    public RunEndType type() {
        return (RunEndType) super.type();
    }

    public @Nullable Object get(long row) {
        return getObject(row);
    }

    /// The run ends as they are stored, lent. They count from before this array's [#offset].
    public IntegerArray<?, ?> runEnds() {
        return (IntegerArray<?, ?>) children().getFirst();
    }

    /// The value of each stored run, lent.
    public Array values() {
        checkOpen();
        return values;
    }

    @Override
    public boolean isNull(long row) {
        return isNullInside(row);
    }

    @Override
    @Nullable
    Object read(ArrayData data, long row) {
        return values.getObject(Runs.find(data, row));
    }
}
