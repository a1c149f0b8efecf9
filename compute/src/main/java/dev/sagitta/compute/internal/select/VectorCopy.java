package dev.sagitta.compute.internal.select;

import dev.sagitta.core.internal.memory.Buffer;
import java.nio.ByteOrder;
import jdk.incubator.vector.ByteVector;

/// Copies 16 bytes with one store. Each store waits for its cache miss, and a processor can hold only so many.
final class VectorCopy {
    static final int WIDTH = 16;

    private VectorCopy() {}

    static void copy(Buffer values, long index, Buffer out, long row) {
        ByteVector.fromMemorySegment(
                        ByteVector.SPECIES_128, Buffer.ALL, values.at(index * WIDTH, WIDTH), ByteOrder.nativeOrder())
                .intoMemorySegment(Buffer.ALL, out.at(row * WIDTH, WIDTH), ByteOrder.nativeOrder());
    }
}
