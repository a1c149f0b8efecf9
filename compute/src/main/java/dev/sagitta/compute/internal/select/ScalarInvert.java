package dev.sagitta.compute.internal.select;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

final class ScalarInvert implements InvertLoop {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final Lane LANE = SPEC.indices();
    private static final int WIDTH = SPEC.width();

    @Override
    public long run(ArrayData indices, long firstPosition, long bound, Buffer out) {
        Bitmap valid = indices.valid();
        long length = indices.length();
        for (long from = valid.next(true, 0, length), to; from < length; from = valid.next(true, to, length)) {
            to = valid.next(false, from, length);
            long done = whileInRange(indices.rows(0), from, to, firstPosition, bound, out);
            if (done < to) {
                return done;
            }
        }
        return TakeLoop.DONE;
    }

    private static long whileInRange(Buffer indices, long from, long to, long firstPosition, long bound, Buffer out) {
        for (long row = from; row < to; row++) {
            long index = LANE.read(indices, row);
            if (Long.compareUnsigned(index, bound) >= 0) {
                return row;
            }
            out.set(index, WIDTH, firstPosition + row);
        }
        return to;
    }
}
