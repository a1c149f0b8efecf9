package dev.sagitta.compute.internal.sort;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/// Numbers of up to 64 bits.
///
/// @param flip all ones for descending order
/// @param nanSide 1 to put NaN after the other floats, or -1 to put it before
record LaneWords(Loop loop, ArrayData numbers, Buffer values, Bitmap valid, long flip, long nanSide)
        implements KeyWords {
    static final Shape<Lane, Loop> LOOP = new Shape<>(MethodHandles.lookup(), "LaneWordsLoop", Loop.class);

    interface Loop {
        void read(LaneWords key, long[] rows, int from, int to, long[] words);
    }

    @Override
    public void read(long[] rows, int from, int to, long depth, long[] words) {
        loop.read(this, rows, from, to, words);
    }

    @Override
    public @Nullable Codes asFewCodes() {
        return Codes.ofNear(numbers, flip);
    }

    @Override
    public boolean isNull(long row) {
        return !valid.get(row);
    }
}
