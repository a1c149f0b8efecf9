package dev.sagitta.compute.internal.choose;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.loop.Species;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;
import java.nio.ByteOrder;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

final class VectorBlend implements BlendLoop {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final VectorSpecies<Object> SPECIES = Species.of(SPEC.lane());
    private static final boolean SET_CONSTANT = SPEC.setConstant();
    private static final boolean CLEAR_CONSTANT = SPEC.clearConstant();
    private static final int WIDTH = SPEC.lane().width();
    private static final int LANES = SPECIES.length();
    private static final long BLOCK = (long) Long.SIZE * WIDTH;
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final BlendLoop TWIN = Choice.scalarTwin(SPEC);

    @Override
    public void run(Bitmap mask, Buffer ifSet, Buffer ifClear, Buffer out, long from, long to) {
        Vector<Object> setValue = SPECIES.broadcast(ifSet.getSigned(0, WIDTH));
        Vector<Object> clearValue = SPECIES.broadcast(ifClear.getSigned(0, WIDTH));
        long end = to - (to - from) % Long.SIZE;
        for (long first = from; first < end; first += Long.SIZE) {
            long word = mask.word(first);
            long sets = SET_CONSTANT ? 0 : ifSet.at(first * WIDTH, BLOCK);
            long clears = CLEAR_CONSTANT ? 0 : ifClear.at(first * WIDTH, BLOCK);
            long target = out.at(first * WIDTH, BLOCK);
            for (int lane = 0; lane < Long.SIZE; lane += LANES) {
                int at = lane * WIDTH;
                Vector<Object> set = SET_CONSTANT ? setValue : SPECIES.fromMemorySegment(Buffer.ALL, sets + at, ORDER);
                (CLEAR_CONSTANT ? clearValue : SPECIES.fromMemorySegment(Buffer.ALL, clears + at, ORDER))
                        .blend(set, VectorMask.fromLong(SPECIES, word >>> lane))
                        .intoMemorySegment(Buffer.ALL, target + at, ORDER);
            }
        }
        TWIN.run(mask, ifSet, ifClear, out, end, to);
    }
}
