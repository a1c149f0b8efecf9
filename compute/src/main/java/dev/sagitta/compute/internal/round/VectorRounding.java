package dev.sagitta.compute.internal.round;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.loop.Species;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;
import java.nio.ByteOrder;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

/// Vectors cannot be rounded directly. Adding a number too large to have a fraction rounds to the nearest even.
final class VectorRounding implements BinaryLoop {
    @SuppressWarnings("unchecked")
    private static final Spec<FloatRounding.Plan> SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);

    private static final Lane LANE = SPEC.lane();
    private static final boolean SCALES = SPEC.operation().scales();
    private static final boolean DIVIDES_FIRST = SPEC.operation().dividesFirst();
    private static final boolean NEAREST = SPEC.operation().rule().nearest();
    private static final int TABLE = SPEC.operation().rule().table();
    private static final VectorSpecies<Object> SPECIES = Species.of(LANE);
    private static final int WIDTH = LANE.width();
    private static final long LARGE = 1L << ((WIDTH == Double.BYTES ? Double.PRECISION : Float.PRECISION) - 1);
    private static final int STEP = SPECIES.vectorByteSize();
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final BinaryLoop TWIN = FloatRounding.scalarTwin(SPEC);

    @Override
    public long run(Buffer values, Buffer stored, Buffer out, Bitmap valid, long from, long to) {
        Vector<Object> factor = SPECIES.vectorType().cast(Species.broadcast(LANE, stored));
        Vector<Object> zero = SPECIES.broadcast(0);
        Vector<Object> one = SPECIES.broadcast(1);
        Vector<Object> large = SPECIES.broadcast(LARGE);
        long end = from + SPECIES.loopBound(to - from);
        for (long at = from * WIDTH; at < end * WIDTH; at += STEP) {
            Vector<Object> value = SPECIES.fromMemorySegment(Buffer.ALL, values.at(at, STEP), ORDER);
            Vector<Object> own = value.abs();
            Vector<Object> scaled = !SCALES ? own : DIVIDES_FIRST ? own.div(factor) : own.mul(factor);
            Vector<Object> size = DIVIDES_FIRST ? scaled.blend(own, scaled.eq(zero)) : scaled;
            Vector<Object> even = size.add(large).sub(large);
            Vector<Object> below = even.blend(even.sub(one), size.lt(even));
            Vector<Object> above = below.add(one);
            VectorMask<Object> negative = value.lt(zero);
            Vector<Object> inDoubt = TABLE == Rule.TO_ODD
                    ? below.add(above).sub(even)
                    : ((TABLE & 0b0001) == 0 ? below : above).blend((TABLE & 0b0100) == 0 ? below : above, negative);
            Vector<Object> whole = TABLE == Rule.TO_EVEN
                    ? even
                    : NEAREST ? even.blend(inDoubt, size.add(size).eq(below.add(above))) : inDoubt;
            Vector<Object> back = !SCALES ? whole : DIVIDES_FIRST ? whole.mul(factor) : whole.div(factor);
            value.blend(back.blend(back.neg(), negative), size.lt(large).and(below.lt(size)))
                    .intoMemorySegment(Buffer.ALL, out.at(at, STEP), ORDER);
        }
        return TWIN.run(values, stored, out, valid, end, to);
    }
}
