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
    private static final boolean POSITIONS = SPEC.positions();

    @Override
    public long run(ArrayData indices, long firstPosition, Buffer values, long bound, Buffer out, Buffer named) {
        Bitmap valid = indices.valid();
        long length = indices.length();
        for (long from = valid.next(true, 0, length), to; from < length; from = valid.next(true, to, length)) {
            to = valid.next(false, from, length);
            long done = whileInRange(indices.rows(0), from, to, firstPosition, values, bound, out, named);
            if (done < to) {
                return done;
            }
        }
        return TakeLoop.DONE;
    }

    private static long whileInRange(
            Buffer indices,
            long from,
            long to,
            long firstPosition,
            Buffer values,
            long bound,
            Buffer out,
            Buffer named) {
        for (long row = from; row < to; row++) {
            long index = LANE.read(indices, row);
            if (Long.compareUnsigned(index, bound) >= 0) {
                return row;
            }
            if (POSITIONS) {
                out.set(index, WIDTH, firstPosition + row);
            } else {
                out.set(index, WIDTH, values.getSigned(firstPosition + row, WIDTH));
                named.setLong(index >>> 6, named.getLong(index >>> 6) | 1L << index);
            }
        }
        return to;
    }
}
