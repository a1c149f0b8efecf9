package dev.sagitta.compute.internal.run;

import dev.sagitta.core.internal.memory.Buffer;
import java.nio.ByteOrder;
import jdk.incubator.vector.ByteVector;

/// Copies a few bytes with one store. Overlapping stores of single words take three times as long.
///
/// Each method is kept small, as the JIT does not inline one that it has compiled into much code.
public final class VectorCopy {
    public static final int NARROW = 16;
    public static final int WIDE = 32;

    private static final ByteOrder ORDER = ByteOrder.nativeOrder();

    private VectorCopy() {}

    public static void narrow(Buffer source, long from, Buffer target, long to) {
        ByteVector.fromMemorySegment(ByteVector.SPECIES_128, Buffer.ALL, source.at(from, NARROW), ORDER)
                .intoMemorySegment(Buffer.ALL, target.at(to, NARROW), ORDER);
    }

    /// It needs vectors of 256 bits.
    public static void wide(Buffer source, long from, Buffer target, long to) {
        ByteVector.fromMemorySegment(ByteVector.SPECIES_256, Buffer.ALL, source.at(from, WIDE), ORDER)
                .intoMemorySegment(Buffer.ALL, target.at(to, WIDE), ORDER);
    }
}
