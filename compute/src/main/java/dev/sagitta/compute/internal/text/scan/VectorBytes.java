package dev.sagitta.compute.internal.text.scan;

import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.loop.Species;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;
import java.nio.ByteOrder;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

final class VectorBytes implements ByteLoop {
    private static final int PROBES = Shape.constants(MethodHandles.lookup(), Integer.class);
    private static final ByteLoop TWIN = SCALAR.of(PROBES);
    private static final VectorSpecies<Byte> SPECIES =
            Species.bits() > 512 ? ByteVector.SPECIES_512 : ByteVector.SPECIES_PREFERRED;
    private static final int STEP = SPECIES.length();
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final int LETTERS = 26;

    @Override
    public void mark(Needle needle, Buffer bytes, long from, long to, Buffer marks) {
        byte[] values = needle.values;
        byte[] masks = needle.masks;
        long first = from;
        for (long last = Math.min(to, bytes.size() - values.length) - Long.SIZE; first <= last; first += Long.SIZE) {
            long at = bytes.at(first, Long.SIZE + PROBES);
            long found = -1L;
            for (int i = 0; i < PROBES; i++) {
                found &= matches(at + i, masks[i], values[i]);
            }
            // From the end, where needles with a common start differ.
            for (int i = values.length - 1; PROBES == MOST_PROBES && i >= PROBES && found != 0; i--) {
                found &= matches(bytes.at(first + i, Long.SIZE), masks[i], values[i]);
            }
            marks.setLong(first >>> 6, found);
        }
        TWIN.mark(needle, bytes, first, to, marks);
    }

    @Override
    public void flipCase(Buffer bytes, long from, long to, byte ignored, byte first, Buffer out) {
        long at = from;
        for (; at <= to - STEP; at += STEP) {
            ByteVector text = ByteVector.fromMemorySegment(SPECIES, Buffer.ALL, bytes.at(at, STEP), ORDER);
            // Moves the first letter to the least byte, so that one comparison tests both ends.
            ByteVector counted = text.or(ignored).add((byte) (Byte.MIN_VALUE - first));
            text.blend(text.lanewise(VectorOperators.XOR, (byte) ('a' - 'A')), counted.lt((byte)
                            (Byte.MIN_VALUE + LETTERS)))
                    .intoMemorySegment(Buffer.ALL, out.at(at, STEP), ORDER);
        }
        TWIN.flipCase(bytes, at, to, ignored, first, out);
    }

    private static long matches(long address, byte mask, byte value) {
        long found = 0;
        for (int lane = 0; lane < Long.SIZE; lane += STEP) {
            found |= ByteVector.fromMemorySegment(SPECIES, Buffer.ALL, address + lane, ORDER)
                            .and(mask)
                            .eq(value)
                            .toLong()
                    << lane;
        }
        return found;
    }
}
