package dev.sagitta.parquet.internal.read;

import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.internal.encoding.Output;
import java.lang.invoke.MethodHandles;
import java.util.List;

/// Values of one width. A null is zeros.
final class FixedValues implements Values {
    private static final Shape<Integer, Spread> SPREAD =
            new Shape<>(MethodHandles.lookup(), "SpreadLoop", Spread.class);

    private final int width;
    private final Output out;

    FixedValues(int width, Growth growth, Scope scope) {
        this.width = width;
        this.out = new Output(scope, growth);
    }

    @Override
    public void addPlain(Buffer plain, int count, Structure.Rows rows, Scope scratch) {
        Buffer dense = plain.slice(0, (long) count * width);
        if (count == rows.count()) {
            out.append(dense);
            return;
        }
        Buffer target = out.next(rows.count() * width);
        if (count > 0 && Integer.bitCount(width) == 1 && width <= Long.BYTES) {
            SPREAD.of(width).run(dense, rows.valid(), rows.count(), target);
        } else {
            spreadRuns(dense, rows.valid(), rows.count(), target);
        }
    }

    @Override
    public void addEntries(ArrayData dictionary, ArrayData indices, Structure.Rows rows, Scope scratch) {
        addPlain(Selecting.take(dictionary, indices, scratch).rows(0), (int) indices.length(), rows, scratch);
    }

    @Override
    public List<Buffer> finish(Scope owner) {
        return List.of(out.finish(owner));
    }

    private void spreadRuns(Buffer dense, Bitmap valid, long rows, Buffer target) {
        target.slice(0, rows * width).zeroed();
        long done = 0;
        for (long row = valid.next(true, 0, rows), end; row < rows; row = valid.next(true, end, rows)) {
            end = valid.next(false, row, rows);
            dense.copyTo(done * width, target, row * width, (end - row) * width);
            done += end - row;
        }
    }
}
