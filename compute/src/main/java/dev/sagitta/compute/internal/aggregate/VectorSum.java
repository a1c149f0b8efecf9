package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.loop.Species;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;
import java.math.BigInteger;
import java.nio.ByteOrder;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/// Widens values to 64 bits as it loads them.
final class VectorSum implements SumLoop {
    private static final Lane LANE = Shape.constants(MethodHandles.lookup(), Lane.class);
    private static final Lane WIDE_LANE = new Lane(LANE.kind(), Long.BYTES);
    private static final VectorSpecies<Object> WIDE = Species.of(WIDE_LANE)
            .withShape(VectorShape.forBitSize(Math.min(Species.of(WIDE_LANE).length(), FLOAT_LANES) * Long.SIZE));
    private static final VectorSpecies<Object> STORED = Species.feeding(LANE, WIDE);
    private static final VectorOperators.Conversion<Object, Object> WIDEN = Species.widening(LANE, WIDE_LANE);
    private static final VectorOperators.Binary SHIFT = LANE.isUnsigned() ? VectorOperators.LSHR : VectorOperators.ASHR;
    private static final int WIDTH = LANE.width();
    private static final int LANES = WIDE.length();
    // A load of narrow values reads more of them than it uses.
    private static final int REACH = Long.SIZE + STORED.length() - LANES;
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final SumLoop TWIN = Sums.scalarTwin(LANE);

    @Override
    public BigInteger everyNth(Buffer values, int stride, Bitmap valid, long from, long to) {
        return TWIN.everyNth(values, stride, valid, from, to);
    }

    @Override
    public BigInteger integers(Buffer values, Bitmap valid, long from, long to) {
        Vector<Object> wrapped = WIDE.broadcast(0);
        Vector<Object> upperHalves = WIDE.broadcast(0);
        long first = from;
        for (long last = to - REACH; first <= last; first += Long.SIZE) {
            long block = values.at(first * WIDTH, (long) REACH * WIDTH);
            long bits = valid.word(first);
            // Two vectors a step, as each step waits for the one before.
            for (int lane = 0; lane < Long.SIZE; lane += 2 * LANES) {
                Vector<Object> value = load(block, lane, bits >>> lane);
                Vector<Object> next = load(block, lane + (long) LANES, bits >>> (lane + LANES));
                wrapped = value.add(next).add(wrapped);
                upperHalves = value.lanewise(SHIFT, Integer.SIZE)
                        .add(next.lanewise(SHIFT, Integer.SIZE))
                        .add(upperHalves);
            }
        }
        return SumLoop.exact(
                        wrapped.reduceLanesToLong(VectorOperators.ADD),
                        upperHalves.reduceLanesToLong(VectorOperators.ADD))
                .add(TWIN.integers(values, valid, first, to));
    }

    /// Narrow vectors take several passes, each for some of the sums; the later ones find the values in cache.
    @Override
    public void addFloats(Buffer values, Bitmap valid, long from, long to, double[] sums) {
        long end = from + Math.max(0, to - from - REACH + Long.SIZE) / Long.SIZE * Long.SIZE;
        for (int part = 0; part < FLOAT_LANES; part += LANES) {
            Vector<Object> sum = WIDE.fromArray(sums, part);
            for (long first = from; first < end; first += Long.SIZE) {
                long block = values.at((first + part) * WIDTH, (long) (REACH - FLOAT_LANES + LANES) * WIDTH);
                long bits = valid.word(first) >>> part;
                for (int lane = 0; lane < Long.SIZE; lane += FLOAT_LANES) {
                    sum = load(block, lane, bits >>> lane).add(sum);
                }
            }
            sum.reinterpretAsDoubles().intoArray(sums, part);
        }
        TWIN.addFloats(values, valid, end, to, sums);
    }

    /// The values from `row` on, with zero in place of each null.
    private static Vector<Object> load(long block, long row, long valid) {
        Vector<Object> stored = STORED.fromMemorySegment(Buffer.ALL, block + row * WIDTH, ORDER);
        return WIDE.broadcast(0)
                .blend(
                        WIDTH == Long.BYTES ? stored : stored.convertShape(WIDEN, WIDE, 0),
                        VectorMask.fromLong(WIDE, valid));
    }
}
