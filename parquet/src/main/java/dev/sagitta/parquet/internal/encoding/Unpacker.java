package dev.sagitta.parquet.internal.encoding;

import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

/// Widens numbers that are packed into up to 32 bits each, lowest bit first.
interface Unpacker {
    /// How many numbers past the last one a loop may write.
    int SPARE = 16;

    Shape<Boolean, Unpacker> VECTOR = new Shape<>(MethodHandles.lookup(), "VectorUnpacker", Unpacker.class);
    Unpacker SCALAR = new ScalarUnpacker();

    static Unpacker current() {
        return Lanes.useMasks(Lane.signed(Integer.BYTES)) ? VECTOR.of(true) : SCALAR;
    }

    /// Writes `count` 32-bit integers. What lies past the end of `packed` counts as zeros.
    void unpack(Buffer packed, int width, int count, Buffer out);
}
