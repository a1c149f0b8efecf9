package dev.sagitta.core.internal.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BitmapTest {
    @Test
    void everyOffsetAndLengthAgreesWithABitSet() {
        byte[] bytes = new byte[27];
        new Random(1).nextBytes(bytes);
        BitSet all = BitSet.valueOf(bytes);
        try (Scope scope = Scope.open()) {
            Buffer buffer = scope.copyOf(MemorySegment.ofArray(bytes));
            for (int offset = 0; offset < 18; offset++) {
                for (int length = 0; offset + length <= bytes.length * Byte.SIZE; length++) {
                    Bitmap bitmap = new Bitmap(buffer, offset);
                    BitSet expected = all.get(offset, offset + length);
                    assertThat(bitmap.count(0, length)).isEqualTo(expected.cardinality());
                    assertThat(bitmap.next(false, 0, length)).isEqualTo(expected.nextClearBit(0));
                    assertThat(BitSet.valueOf(bitmap.copy(length, scope).toBytes()))
                            .isEqualTo(expected);

                    int lead = length % 70;
                    BitWriter writer = new BitWriter(scope.allocateBits(lead + length));
                    writer.repeat(false, lead);
                    writer.append(bitmap, 0, length);
                    assertThat(BitSet.valueOf(writer.finish().toBytes()).get(lead, Integer.MAX_VALUE))
                            .isEqualTo(expected);
                }
            }
        }
    }
}
