package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;
import java.nio.ByteOrder;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

final class VectorPowerSums implements PowerSums {
    private static final boolean HIGHER = Shape.constants(MethodHandles.lookup(), Boolean.class);
    private static final VectorSpecies<Double> SPECIES =
            DoubleVector.SPECIES_PREFERRED.length() > LANES ? DoubleVector.SPECIES_512 : DoubleVector.SPECIES_PREFERRED;
    private static final int STEP = SPECIES.length();
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final PowerSums TWIN = SCALAR.of(HIGHER);

    /// Narrow vectors take several passes, each for some of the lanes; the later ones find the values in cache.
    @Override
    public void add(Buffer values, Bitmap valid, long from, long to, double pivot, double[] sums) {
        long end = to - (to - from) % Long.SIZE;
        for (int part = 0; part < LANES; part += STEP) {
            addPart(values, valid, from, end, pivot, sums, part);
        }
        TWIN.add(values, valid, end, to, pivot, sums);
    }

    private static void addPart(
            Buffer values, Bitmap valid, long from, long to, double pivot, double[] sums, int part) {
        DoubleVector centre = DoubleVector.broadcast(SPECIES, pivot);
        DoubleVector firsts = DoubleVector.fromArray(SPECIES, sums, part);
        DoubleVector seconds = DoubleVector.fromArray(SPECIES, sums, LANES + part);
        DoubleVector thirds = DoubleVector.fromArray(SPECIES, sums, 2 * LANES + part);
        DoubleVector fourths = DoubleVector.fromArray(SPECIES, sums, 3 * LANES + part);
        for (long first = from; first < to; first += Long.SIZE) {
            long block = values.at((first + part) * Double.BYTES, (long) (Long.SIZE - LANES + STEP) * Double.BYTES);
            long bits = valid.word(first) >>> part;
            for (int lane = 0; lane < Long.SIZE; lane += LANES) {
                DoubleVector value =
                        DoubleVector.fromMemorySegment(SPECIES, Buffer.ALL, block + (long) lane * Double.BYTES, ORDER);
                DoubleVector distance = centre.blend(value, VectorMask.fromLong(SPECIES, bits >>> lane))
                        .sub(centre);
                DoubleVector square = distance.mul(distance);
                firsts = distance.add(firsts);
                seconds = square.add(seconds);
                if (HIGHER) {
                    thirds = square.mul(distance).add(thirds);
                    fourths = square.mul(square).add(fourths);
                }
            }
        }
        firsts.intoArray(sums, part);
        seconds.intoArray(sums, LANES + part);
        thirds.intoArray(sums, 2 * LANES + part);
        fourths.intoArray(sums, 3 * LANES + part);
    }
}
