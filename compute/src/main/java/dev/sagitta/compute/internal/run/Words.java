package dev.sagitta.compute.internal.run;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.type.DataType;
import java.lang.invoke.MethodHandles;

/// Reads a block of narrow values into an array, so that the loops after it serve every width.
public interface Words {
    /// The rows in a block, which stays in the nearest cache.
    int BLOCK = 512;

    Shape<Lane, Words> LOOP = new Shape<>(MethodHandles.lookup(), "WordsLoop", Words.class);

    /// For booleans, which are read as 0 and 1, and for any type that is stored in 1, 2, 4 or 8 bytes.
    static Words of(DataType type) {
        Lane lane = Lanes.find(type);
        return LOOP.of(lane != null ? lane : Lane.unsigned(Layout.of(type).width()));
    }

    /// Each value extended to 64 bits as its lane says. A float comes as its bits.
    void read(ArrayData rows, long from, int count, long[] out);

    /// Each value as the nearest double.
    void readDoubles(ArrayData rows, long from, int count, double[] out);

    /// Puts `value` in each of a block's first `count` places whose bit is clear.
    static void replaceNulls(Bitmap valid, int count, long[] block, long value) {
        for (int first = 0; !valid.isAllSet() && first < count; first += Long.SIZE) {
            for (long nulls = ~valid.word(first) & Bitmap.lowBits(count - first); nulls != 0; nulls &= nulls - 1) {
                block[first + Long.numberOfTrailingZeros(nulls)] = value;
            }
        }
    }
}
