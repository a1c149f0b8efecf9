package dev.sagitta.core.internal.data;

import dev.sagitta.core.internal.memory.Buffer;
import java.nio.ByteOrder;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

final class VectorTruthTable {
    private static final VectorSpecies<Long> SPECIES = LongVector.SPECIES_PREFERRED;
    private static final int STEP = SPECIES.vectorByteSize();
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();

    private VectorTruthTable() {}

    /// Does as many whole vectors as `left` has, and returns their bytes.
    static long apply(TruthTable table, Buffer left, Buffer right, Buffer out) {
        // Every function of two bits is an exclusive or of some of 1, a, b and a & b.
        LongVector one = LongVector.broadcast(SPECIES, table.neither());
        LongVector ofLeft = LongVector.broadcast(SPECIES, table.neither() ^ table.onlyLeft());
        LongVector ofRight = LongVector.broadcast(SPECIES, table.neither() ^ table.onlyRight());
        LongVector ofBoth =
                LongVector.broadcast(SPECIES, table.neither() ^ table.onlyLeft() ^ table.onlyRight() ^ table.both());
        long end = left.size() / STEP * STEP;
        for (long at = 0; at < end; at += STEP) {
            LongVector a = LongVector.fromMemorySegment(SPECIES, Buffer.ALL, left.at(at, STEP), ORDER);
            LongVector b = LongVector.fromMemorySegment(SPECIES, Buffer.ALL, right.at(at, STEP), ORDER);
            a.and(b.and(ofBoth).lanewise(VectorOperators.XOR, ofLeft))
                    .lanewise(VectorOperators.XOR, b.and(ofRight).lanewise(VectorOperators.XOR, one))
                    .intoMemorySegment(Buffer.ALL, out.at(at, STEP), ORDER);
        }
        return end;
    }
}
