package dev.sagitta.parquet.internal.encoding;

import dev.sagitta.core.internal.memory.Buffer;
import java.nio.ByteOrder;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/// A vector of numbers takes whole bytes. Each number lies in two neighbouring lanes of those, which are moved to its
/// own and shifted together, so one loop serves every width.
final class VectorUnpacker implements Unpacker {
    private static final VectorSpecies<Integer> SPECIES =
            IntVector.SPECIES_PREFERRED.length() > SPARE ? IntVector.SPECIES_512 : IntVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();
    private static final int BYTES = LANES * Integer.BYTES;
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();

    @Override
    public void unpack(Buffer packed, int width, int count, Buffer out) {
        IntVector bits = IntVector.zero(SPECIES).addIndex(1).mul(width);
        IntVector lowLanes = bits.lanewise(VectorOperators.LSHR, 5);
        IntVector highLanes = lowLanes.add(1);
        IntVector lowShifts = bits.and(Integer.SIZE - 1);
        IntVector highShifts = lowShifts.lanewise(VectorOperators.XOR, Integer.SIZE - 1);
        int mask = (int) ((1L << width) - 1);
        int step = width * (LANES / Byte.SIZE);
        long at = 0;
        int done = 0;
        for (long last = packed.size() - BYTES; done < count && at <= last; done += LANES, at += step) {
            IntVector words = IntVector.fromMemorySegment(SPECIES, Buffer.ALL, packed.at(at, BYTES), ORDER);
            // In two steps, as a shift by 32 would be one by 0.
            IntVector high = highLanes
                    .selectFrom(words)
                    .lanewise(VectorOperators.LSHL, 1)
                    .lanewise(VectorOperators.LSHL, highShifts);
            lowLanes.selectFrom(words)
                    .lanewise(VectorOperators.LSHR, lowShifts)
                    .or(high)
                    .and(mask)
                    .intoMemorySegment(Buffer.ALL, out.at((long) done * Integer.BYTES, BYTES), ORDER);
        }
        if (done < count) {
            SCALAR.unpack(packed.from(at), width, count - done, out.from((long) done * Integer.BYTES));
        }
    }
}
