package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.loop.Species;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;
import java.nio.ByteOrder;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.jspecify.annotations.Nullable;

/// Finds the extremes of the values' bits, which takes the fewest instructions, and turns only those into keys.
///
/// Among floats, the greatest bits read as signed are the greatest positive value, the greatest read as unsigned the
/// most negative one, and the least read as unsigned the value nearest to zero. A NaN outdoes them all, and sends the
/// piece to the twin.
final class VectorExtremes implements ExtremesLoop {
    private static final Lane LANE = Shape.constants(MethodHandles.lookup(), Lane.class);
    private static final boolean FLOAT = LANE.isFloat();
    private static final boolean UNSIGNED = LANE.isUnsigned();
    private static final VectorSpecies<Object> SPECIES = Species.of(Lane.signed(LANE.width()));
    private static final long HIGHEST = KeyRange.greatestKey(LANE);
    private static final long SIGN = ~HIGHEST;
    private static final boolean AS_UNSIGNED = FLOAT || UNSIGNED;
    private static final int WIDTH = LANE.width();
    private static final int LANES = SPECIES.length();
    private static final long STEP = SPECIES.vectorByteSize();
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final ExtremesLoop TWIN = Extremes.scalarTwin(LANE);

    @Override
    public KeyRange run(Buffer values, Bitmap valid, long from, long to) {
        long end = to - (to - from) % Math.max(Long.SIZE, 2 * LANES);
        KeyRange whole = valid.isAllSet() ? ofAll(values, from, end) : ofValid(values, valid, from, end);
        return whole == null ? TWIN.run(values, valid, from, to) : whole.union(TWIN.run(values, valid, end, to));
    }

    /// Two vectors a step, as each step waits for the one before.
    private static @Nullable KeyRange ofAll(Buffer values, long from, long to) {
        Vector<Object> sign = SPECIES.broadcast(SIGN);
        Vector<Object> least = SPECIES.broadcast(HIGHEST);
        Vector<Object> greatest = sign;
        Vector<Object> greatestSigned = sign;
        for (long at = from * WIDTH; at < to * WIDTH; at += 2 * STEP) {
            long pair = values.at(at, 2 * STEP);
            Vector<Object> bits = SPECIES.fromMemorySegment(Buffer.ALL, pair, ORDER);
            Vector<Object> nextBits = SPECIES.fromMemorySegment(Buffer.ALL, pair + STEP, ORDER);
            Vector<Object> ordered = AS_UNSIGNED ? bits.lanewise(VectorOperators.XOR, sign) : bits;
            Vector<Object> next = AS_UNSIGNED ? nextBits.lanewise(VectorOperators.XOR, sign) : nextBits;
            least = ordered.min(next).min(least);
            greatest = ordered.max(next).max(greatest);
            greatestSigned = FLOAT ? bits.max(nextBits).max(greatestSigned) : sign;
        }
        return keys(
                least.reduceLanesToLong(VectorOperators.MIN),
                greatest.reduceLanesToLong(VectorOperators.MAX),
                greatestSigned.reduceLanesToLong(VectorOperators.MAX));
    }

    private static @Nullable KeyRange ofValid(Buffer values, Bitmap valid, long from, long to) {
        Vector<Object> sign = SPECIES.broadcast(SIGN);
        Vector<Object> highest = SPECIES.broadcast(HIGHEST);
        Vector<Object> least = highest;
        Vector<Object> greatest = sign;
        Vector<Object> greatestSigned = sign;
        for (long first = from; first < to; first += Long.SIZE) {
            long block = values.at(first * WIDTH, (long) Long.SIZE * WIDTH);
            long validBits = valid.word(first);
            for (int lane = 0; lane < Long.SIZE; lane += LANES) {
                VectorMask<Object> counts = VectorMask.fromLong(SPECIES, validBits >>> lane);
                Vector<Object> bits = SPECIES.fromMemorySegment(Buffer.ALL, block + (long) lane * WIDTH, ORDER);
                Vector<Object> ordered = AS_UNSIGNED ? bits.lanewise(VectorOperators.XOR, sign) : bits;
                least = highest.blend(ordered, counts).min(least);
                greatest = sign.blend(ordered, counts).max(greatest);
                greatestSigned = FLOAT ? sign.blend(bits, counts).max(greatestSigned) : sign;
            }
        }
        return keys(
                least.reduceLanesToLong(VectorOperators.MIN),
                greatest.reduceLanesToLong(VectorOperators.MAX),
                greatestSigned.reduceLanesToLong(VectorOperators.MAX));
    }

    /// Null if there is a NaN.
    private static @Nullable KeyRange keys(long least, long greatest, long greatestSigned) {
        if (least > greatest || !FLOAT) {
            return least > greatest ? KeyRange.EMPTY : new KeyRange(least, greatest);
        }
        if (Math.max(greatest, greatestSigned) > KeyRange.infinity(LANE)) {
            return null;
        }
        boolean hasNegative = greatest >= 0;
        long nearestZero = least ^ SIGN;
        return new KeyRange(
                KeyRange.key(hasNegative ? greatest ^ SIGN : nearestZero, LANE),
                KeyRange.key(greatestSigned >= 0 ? greatestSigned : nearestZero, LANE));
    }

    @Override
    public void widen(Buffer values, long from, int count, long[] records, Buffer state) {
        TWIN.widen(values, from, count, records, state);
    }
}
