package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.loop.Species;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.nio.ByteOrder;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

final class VectorExtremes implements ExtremesLoop {
    private static final Lane LANE = Shape.constants(MethodHandles.lookup(), Lane.class);
    private static final VectorSpecies<Object> SPECIES = Species.of(Lane.signed(LANE.width()));
    private static final long MAGNITUDE = KeyRange.greatestKey(LANE);
    private static final long INFINITY = KeyRange.infinity(LANE);
    private static final int WIDTH = LANE.width();
    private static final int LANES = SPECIES.length();
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final ExtremesLoop TWIN = Extremes.scalarTwin(LANE);

    @Override
    public KeyRange run(Buffer values, Bitmap valid, long from, long to) {
        MemorySegment view = values.view();
        Vector<Object> magnitude = SPECIES.broadcast(MAGNITUDE);
        Vector<Object> sign = SPECIES.broadcast(~MAGNITUDE);
        Vector<Object> infinity = SPECIES.broadcast(INFINITY);
        Vector<Object> least = magnitude;
        Vector<Object> greatest = sign;
        long first = from;
        for (long last = to - Long.SIZE; first <= last; first += Long.SIZE) {
            long validBits = valid.word(first);
            for (int lane = 0; lane < Long.SIZE; lane += LANES) {
                Vector<Object> key = SPECIES.fromMemorySegment(view, (first + lane) * WIDTH, ORDER);
                VectorMask<Object> counts = VectorMask.fromLong(SPECIES, validBits >>> lane);
                if (LANE.isFloat()) {
                    counts = counts.and(
                            key.lanewise(VectorOperators.AND, magnitude).compare(VectorOperators.LE, infinity));
                    key = key.lanewise(
                            VectorOperators.XOR,
                            key.lanewise(VectorOperators.ASHR, LANE.bits() - 1)
                                    .lanewise(VectorOperators.AND, magnitude));
                } else if (LANE.isUnsigned()) {
                    key = key.lanewise(VectorOperators.XOR, sign);
                }
                least = least.min(magnitude.blend(key, counts));
                greatest = greatest.max(sign.blend(key, counts));
            }
        }
        KeyRange range = new KeyRange(
                least.reduceLanesToLong(VectorOperators.MIN), greatest.reduceLanesToLong(VectorOperators.MAX));
        return TWIN.run(values, valid, first, to).union(range.isEmpty() ? KeyRange.EMPTY : range);
    }
}
