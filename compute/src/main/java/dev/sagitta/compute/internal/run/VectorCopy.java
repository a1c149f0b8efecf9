package dev.sagitta.compute.internal.run;

import dev.sagitta.core.internal.memory.Buffer;
import java.nio.ByteOrder;
import jdk.incubator.vector.ByteVector;

/// Copies a few bytes with one store, or two. Overlapping stores of single words take three times as long.
public final class VectorCopy {
    public static final int LEAST = 16;

    private static final ByteOrder ORDER = ByteOrder.nativeOrder();

    private VectorCopy() {}

    /// As [Buffer#copyShort], for a constant length of 16, 32 or 64. The last two need vectors of 256 bits.
    public static void copy(Buffer source, long from, Buffer target, long to, int length) {
        long read = source.at(from, length);
        long written = target.at(to, length);
        if (length == LEAST) {
            ByteVector.fromMemorySegment(ByteVector.SPECIES_128, Buffer.ALL, read, ORDER)
                    .intoMemorySegment(Buffer.ALL, written, ORDER);
            return;
        }
        ByteVector.fromMemorySegment(ByteVector.SPECIES_256, Buffer.ALL, read, ORDER)
                .intoMemorySegment(Buffer.ALL, written, ORDER);
        if (length > 2 * LEAST) {
            ByteVector.fromMemorySegment(ByteVector.SPECIES_256, Buffer.ALL, read + 2 * LEAST, ORDER)
                    .intoMemorySegment(Buffer.ALL, written + 2 * LEAST, ORDER);
        }
    }
}
