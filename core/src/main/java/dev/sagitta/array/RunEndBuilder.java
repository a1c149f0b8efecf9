package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Runs;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.values.JavaValues;
import dev.sagitta.type.RunEndType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Builds a run-end array from plain values, joining equal neighbours.
final class RunEndBuilder extends ArrayBuilder<RunEndArray> {
    private static final Object NO_RUN = new Object();

    private final RunEndType runs;
    private final IntegerBuilder<?> ends;
    private final ArrayBuilder<?> values;
    private @Nullable Object current = NO_RUN;

    RunEndBuilder(RunEndType type) {
        super(type);
        runs = type;
        ends = (IntegerBuilder<?>) addChild(type.runEnds());
        values = addChild(type.values());
    }

    @Override
    void write(Object value) {
        extendOrStart(JavaValues.snapshot(value), () -> values.append(value));
    }

    @Override
    void writeNull() {
        extendOrStart(null, values::appendNull);
    }

    @Override
    boolean canHoldNull() {
        return values.takesNull();
    }

    @Override
    void writeEmpty() {
        extendOrStart(new Object(), values::appendFiller);
    }

    @Override
    void cut(long rows) {
        long kept = ends.length;
        while (kept > 0 && (kept == 1 ? 0 : ends.values.get(kept - 2, ends.width)) >= rows) {
            kept--;
        }
        current = kept == ends.length ? current : NO_RUN;
        ends.truncate(kept);
        values.truncate(kept);
        if (kept > 0) {
            ends.values.set(kept - 1, ends.width, rows);
        }
    }

    @Override
    ArrayData finish(Scope scope) {
        current = NO_RUN;
        return super.finish(scope);
    }

    private void extendOrStart(@Nullable Object key, Runnable appendValue) {
        Runs.checkLength(runs, length + 1);
        if (Objects.equals(key, current)) {
            ends.values.set(ends.length - 1, ends.width, length + 1);
        } else {
            appendValue.run();
            ends.append(length + 1);
            current = key;
        }
    }
}
