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
    // At a byte's high four bits, the bit that stands for them in a set's table.
    private static final byte[] BY_HIGH_BITS = new byte[Long.SIZE];

    static {
        for (int at = 0; at < BY_HIGH_BITS.length; at++) {
            BY_HIGH_BITS[at] = (byte) (1 << (at & 0xF));
        }
    }

    @Override
    public void mark(Needle needle, Buffer bytes, long from, long to, Buffer marks) {
        byte[] values = needle.values;
        byte[] masks = needle.masks;
        long valueWord = needle.valueWords[0];
        long maskWord = needle.maskWords[0];
        long first = from;
        for (long last = Math.min(to, bytes.size() - values.length) - Long.SIZE; first <= last; first += Long.SIZE) {
            long at = bytes.at(first, Long.SIZE + PROBES);
            // Written out, as the JIT unrolls a loop of this size only in some runs.
            long found = probe(0, at, maskWord, valueWord)
                    & probe(1, at, maskWord, valueWord)
                    & probe(2, at, maskWord, valueWord)
                    & probe(3, at, maskWord, valueWord)
                    & probe(4, at, maskWord, valueWord)
                    & probe(5, at, maskWord, valueWord)
                    & probe(6, at, maskWord, valueWord)
                    & probe(7, at, maskWord, valueWord);
            // From the end, where needles with a common start differ.
            for (int i = values.length - 1; PROBES == MOST_PROBES && i >= PROBES && found != 0; i--) {
                found &= matches(bytes.at(first + i, Long.SIZE), masks[i], values[i]);
            }
            marks.setLong(first >>> 6, found);
        }
        TWIN.mark(needle, bytes, first, to, marks);
    }

    @Override
    public void mark(ByteSet set, byte[] table, Buffer bytes, long from, long to, Buffer marks) {
        ByteVector byLowBits = ByteVector.fromArray(SPECIES, table, 0);
        ByteVector byHighBits = ByteVector.fromArray(SPECIES, BY_HIGH_BITS, 0);
        ByteVector others = ByteVector.broadcast(SPECIES, set.others() ? Byte.MIN_VALUE : (byte) 0);
        long first = from;
        for (; first <= to - Long.SIZE; first += Long.SIZE) {
            long at = bytes.at(first, Long.SIZE);
            long found = 0;
            for (int lane = 0; lane < Long.SIZE; lane += STEP) {
                // Indices wrap and the tables repeat, so only the low four bits of each count.
                ByteVector text = ByteVector.fromMemorySegment(SPECIES, Buffer.ALL, at + lane, ORDER);
                ByteVector high = text.reinterpretAsInts()
                        .lanewise(VectorOperators.LSHR, 4)
                        .reinterpretAsBytes();
                ByteVector hits = text.selectFrom(byLowBits)
                        .and(high.selectFrom(byHighBits))
                        .or(text.and(others));
                found |= hits.compare(VectorOperators.NE, (byte) 0).toLong() << lane;
            }
            marks.setLong(first >>> 6, found);
        }
        TWIN.mark(set, table, bytes, first, to, marks);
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

    private static long probe(int index, long address, long masks, long values) {
        int shift = index * Byte.SIZE;
        return index < PROBES ? matches(address + index, (byte) (masks >> shift), (byte) (values >> shift)) : -1L;
    }

    private static long matches(long address, byte mask, byte value) {
        long found = matchesInVector(address, mask, value);
        return STEP == Long.SIZE ? found : found | matchesInVector(address + STEP, mask, value) << STEP;
    }

    private static long matchesInVector(long address, byte mask, byte value) {
        return ByteVector.fromMemorySegment(SPECIES, Buffer.ALL, address, ORDER)
                .and(mask)
                .eq(value)
                .toLong();
    }
}
