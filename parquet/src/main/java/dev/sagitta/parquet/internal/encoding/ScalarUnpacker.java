package dev.sagitta.parquet.internal.encoding;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;

final class ScalarUnpacker implements Unpacker {
    @Override
    public void unpack(Buffer packed, int width, int count, Buffer out) {
        long mask = Bitmap.lowBits(width);
        int clear = Math.clamp((packed.size() - Long.BYTES) * Byte.SIZE / Math.max(1, width), 0, count);
        for (int i = 0; i < clear; i++) {
            long bit = (long) i * width;
            out.setInt(i, (int) (packed.longAt(bit >>> 3) >>> (bit & 7) & mask));
        }
        Bitmap bits = new Bitmap(packed, 0);
        for (int i = clear; i < count; i++) {
            out.setInt(i, (int) (bits.word((long) i * width) & mask));
        }
    }
}
