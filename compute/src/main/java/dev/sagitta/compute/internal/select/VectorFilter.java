package dev.sagitta.compute.internal.select;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.loop.Species;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;
import java.nio.ByteOrder;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

/// Stores whole vectors and moves on by the lanes that were kept, for as long as a whole vector has room.
final class VectorFilter implements FilterLoop {
    private static final int WIDTH = Shape.constants(MethodHandles.lookup(), Integer.class);
    private static final VectorSpecies<Object> SPECIES = Species.of(Lane.signed(Math.min(WIDTH, Long.BYTES)));
    private static final int BLOCK = Long.SIZE * WIDTH;
    private static final int LANES = SPECIES.vectorByteSize() / WIDTH;
    private static final long LANE_BITS = Bitmap.lowBits(LANES);
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final FilterLoop TWIN = Mask.scalarTwin(WIDTH);
    // With fewer rows kept than one in this many, reading only those is quicker.
    private static final int SPARSE = 16;

    @Override
    public void run(Buffer values, Buffer keep, long from, long to, Buffer out) {

        long first = from;
        long at = 0;
        long lastRoom = out.size() / WIDTH * SPARSE < to - from ? -1 : out.size() - BLOCK;
        for (; at <= lastRoom; first += Long.SIZE) {
            long source = values.at(first * WIDTH, BLOCK);
            long bits = keep.getLong(first >>> 6);
            for (int lane = 0; lane < Long.SIZE; lane += LANES) {
                long kept = bits >>> lane & LANE_BITS;
                SPECIES.fromMemorySegment(Buffer.ALL, source + (long) lane * WIDTH, ORDER)
                        .compress(VectorMask.fromLong(SPECIES, WIDTH > Long.BYTES ? doubled(kept) : kept))
                        .intoMemorySegment(Buffer.ALL, out.at(at, SPECIES.vectorByteSize()), ORDER);
                at += (long) Long.bitCount(kept) * WIDTH;
            }
        }
        TWIN.run(values, keep, first, to, out.from(at));
    }

    /// Each of up to eight bits twice, for a value that takes two lanes.
    private static long doubled(long bits) {
        long spread = LANES > 4 ? (bits | bits << 4) & 0x0F0F : bits;
        spread = (spread | spread << 2) & 0x3333;
        return ((spread | spread << 1) & 0x5555) * 3;
    }
}
