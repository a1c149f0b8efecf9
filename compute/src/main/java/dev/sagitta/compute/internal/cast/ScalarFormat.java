package dev.sagitta.compute.internal.cast;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.text.Text;
import dev.sagitta.core.internal.text.ValueFormat;
import java.lang.invoke.MethodHandles;

final class ScalarFormat implements FormatLoop {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final Class<? extends ValueFormat> KIND = SPEC.kind();
    private static final int WIDTH = SPEC.width();

    @Override
    public void run(ValueFormat given, Bitmap valid, long from, long to, Text out, long before, Buffer offsets) {
        ValueFormat format = KIND.cast(given);
        if (valid.isAllSet()) {
            for (long row = from; row < to; row++) {
                format.write(row, out);
                offsets.set(row + 1, WIDTH, before + out.size());
            }
            return;
        }
        // Nulls may be too random for a branch on each row.
        for (long first = from; first < to; first += Long.SIZE) {
            long present = valid.word(first, to);
            for (long left = present; left != 0; left &= left - 1) {
                long row = first + Long.numberOfTrailingZeros(left);
                format.write(row, out);
                offsets.set(row + 1, WIDTH, before + out.size());
            }
            for (long left = ~present & Bitmap.lowBits(to - first); left != 0; left &= left - 1) {
                long row = first + Long.numberOfTrailingZeros(left);
                offsets.set(row + 1, WIDTH, offsets.getSigned(row, WIDTH));
            }
        }
    }
}
