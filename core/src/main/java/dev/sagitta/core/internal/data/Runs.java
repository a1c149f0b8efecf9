package dev.sagitta.core.internal.data;

import dev.sagitta.core.ValueException;
import dev.sagitta.type.IntType;
import dev.sagitta.type.RunEndType;

/// Finds the runs of a run-end array. Rows count from the start of the array; runs index its values child.
public final class Runs {
    private Runs() {}

    /// The run that holds `row`.
    public static long find(ArrayData data, long row) {
        long low = 0;
        long high = data.child(0).length();
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (storedEnd(data, middle) <= data.offset() + row) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /// The row after the last one of `run`, at most the array's length.
    public static long end(ArrayData data, long run) {
        return Math.min(storedEnd(data, run) - data.offset(), data.length());
    }

    public static long storedEnd(ArrayData data, long run) {
        ArrayData ends = data.child(0);
        return ends.buffer(0).getSigned(ends.offset() + run, ends.layout().width());
    }

    /// Refuses a length that the type's run ends cannot count to.
    public static void checkLength(RunEndType type, long length) {
        if (length > ((IntType) type.runEnds().type()).maxValue()) {
            throw new ValueException(length + " rows are too many for the run ends of " + type);
        }
    }
}
