package dev.sagitta.core.internal.check;

import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.loop.Species;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;
import java.nio.ByteOrder;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

final class VectorIntegerScan implements IntegerScan {
    private static final Lane LANE = Shape.constants(MethodHandles.lookup(), Lane.class);
    private static final VectorSpecies<Object> SPECIES = Species.of(LANE);
    private static final int WIDTH = LANE.width();
    private static final int STEP = SPECIES.vectorByteSize();
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final IntegerScan TWIN = SCALAR.of(LANE);

    @Override
    public boolean neverDecreases(Buffer values, long from, long to) {
        long at = from * WIDTH;
        for (long last = (to - 1) * WIDTH - STEP; at <= last; at += STEP) {
            Vector<Object> next = SPECIES.fromMemorySegment(Buffer.ALL, values.at(at + WIDTH, STEP), ORDER);
            if (next.compare(VectorOperators.LT, SPECIES.fromMemorySegment(Buffer.ALL, values.at(at, STEP), ORDER))
                    .anyTrue()) {
                return false;
            }
        }
        return TWIN.neverDecreases(values, at / WIDTH, to);
    }

    @Override
    public boolean allAtMost(Buffer values, long from, long to, long limit) {
        Vector<Object> limits = SPECIES.broadcast(LANE.signExtend(limit));
        long at = from * WIDTH;
        for (long last = to * WIDTH - STEP; at <= last; at += STEP) {
            if (SPECIES.fromMemorySegment(Buffer.ALL, values.at(at, STEP), ORDER)
                    .compare(VectorOperators.UGT, limits)
                    .anyTrue()) {
                return false;
            }
        }
        return TWIN.allAtMost(values, at / WIDTH, to, limit);
    }

    @Override
    public boolean startCharacters(Buffer offsets, long from, long to, Buffer text) {
        return TWIN.startCharacters(offsets, from, to, text);
    }
}
