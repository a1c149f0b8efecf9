package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

final class ScalarExtremes implements ExtremesLoop {
    private static final Lane LANE = Shape.constants(MethodHandles.lookup(), Lane.class);
    private static final boolean FLOAT = LANE.isFloat();

    private static final long MAGNITUDE = KeyRange.greatestKey(LANE);
    private static final long INFINITY = KeyRange.infinity(LANE);

    @Override
    public KeyRange run(Buffer values, Bitmap valid, long from, long to) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (long row = from; row < to; row++) {
            long bits = values.getSigned(row, LANE.width());
            long key = KeyRange.key(bits, LANE);
            // A new extreme is rare, so the other tests seldom run.
            if ((key < least || key > greatest) && valid.get(row) && !(FLOAT && (bits & MAGNITUDE) > INFINITY)) {
                least = Math.min(least, key);
                greatest = Math.max(greatest, key);
            }
        }
        return new KeyRange(least, greatest);
    }

    @Override
    public void widen(Buffer values, long from, int count, long[] records, Buffer state) {
        for (int i = 0; i < count; i++) {
            long bits = values.getSigned(from + i, LANE.width());
            long key = KeyRange.key(bits, LANE);
            long isNumber = FLOAT ? ((bits & MAGNITUDE) - INFINITY - 1) >> (Long.SIZE - 1) : -1L;
            long at = (records[i] & isNumber) + Accumulator.OWN;
            if (key < state.getLong(at)) {
                state.setLong(at, key);
            }
            if (key > state.getLong(at + 1)) {
                state.setLong(at + 1, key);
            }
        }
    }
}
