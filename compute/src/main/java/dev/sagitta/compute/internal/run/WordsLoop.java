package dev.sagitta.compute.internal.run;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandles;

final class WordsLoop implements Words {
    private static final Lane LANE = Shape.constants(MethodHandles.lookup(), Lane.class);
    private static final int WIDTH = LANE.width();
    private static final boolean FLOAT = LANE.isFloat();
    private static final boolean PAST_LONG = LANE.isUnsigned() && WIDTH == Long.BYTES;

    @Override
    public void read(ArrayData rows, long from, int count, long[] out) {
        if (WIDTH == 0) {
            Bitmap bits = rows.bits();
            for (int first = 0; first < count; first += Long.SIZE) {
                long word = bits.word(from + first);
                for (int i = first, end = Math.min(count, first + Long.SIZE); i < end; i++) {
                    out[i] = word >>> i & 1;
                }
            }
            return;
        }
        Buffer values = rows.buffer(0).slice((rows.offset() + from) * WIDTH, (long) count * WIDTH);
        if (WIDTH == Long.BYTES) {
            values.getLongs(0, out, 0, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            out[i] = LANE.read(values, i);
        }
    }

    @Override
    public void readDoubles(ArrayData rows, long from, int count, double[] out) {
        if (WIDTH == 0) {
            Bitmap bits = rows.bits();
            for (int i = 0; i < count; i++) {
                out[i] = (double) bits.bit(from + i);
            }
            return;
        }
        Buffer values = rows.buffer(0).slice((rows.offset() + from) * WIDTH, (long) count * WIDTH);
        if (FLOAT && WIDTH == Double.BYTES) {
            MemorySegment.copy(
                    Buffer.ALL, ValueLayout.JAVA_DOUBLE_UNALIGNED, values.at(0, values.size()), out, 0, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            long stored = LANE.read(values, i);
            if (FLOAT) {
                out[i] = Floats.fromBits(stored, WIDTH);
            } else {
                out[i] = PAST_LONG ? (double) (stored >>> 11) * 0x1p11 + (double) (stored & 0x7FF) : (double) stored;
            }
        }
    }
}
