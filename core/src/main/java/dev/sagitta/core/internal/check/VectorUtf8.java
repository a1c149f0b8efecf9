package dev.sagitta.core.internal.check;

import dev.sagitta.core.internal.memory.Buffer;
import java.nio.ByteOrder;
import java.util.List;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/// Checks UTF-8 a vector at a time, by looking each byte up with the three before it.
final class VectorUtf8 {
    private static final VectorSpecies<Byte> SPECIES = ByteVector.SPECIES_PREFERRED;
    private static final int STEP = SPECIES.length();
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final String ANY = "0123456789ABCDEF";
    private static final String CONTINUATION = "89AB";
    // Kinds of neighbouring bytes: the first one's high and low hex digits, and the second one's high digit.
    private static final List<List<String>> PAIRS = List.of(
            List.of("CDEF", ANY, "01234567CDEF"), // cut short
            List.of("01234567", ANY, CONTINUATION), // never begun
            List.of("C", "01", CONTINUATION), // overlong
            List.of("E", "0", "89"), // overlong
            List.of("E", "D", "AB"), // a surrogate
            List.of("F", "056789ABCDEF", "8"), // overlong, or past U+10FFFF
            List.of("F", "456789ABCDEF", "9AB"), // past U+10FFFF
            List.of(CONTINUATION, ANY, CONTINUATION)); // right exactly for a third or fourth byte
    private static final byte[] BY_HIGH_BEFORE = table(0);
    private static final byte[] BY_LOW_BEFORE = table(1);
    private static final byte[] BY_HIGH = table(2);

    private VectorUtf8() {}

    static Utf8.Verdict check(Buffer text) {
        long at = asciiPrefix(text);
        if (at + STEP + Utf8.LONGEST_CHARACTER * 2 > text.size()) {
            return Utf8.checkFrom(text, at);
        }
        // The vectors look three bytes back, so the first characters are checked one by one.
        while (at < Utf8.LONGEST_CHARACTER) {
            int length = Utf8.characterLength(text, at);
            if (length == 0) {
                return Utf8.Verdict.INVALID;
            }
            at += length;
        }
        long end = at + (text.size() - at) / STEP * STEP;
        if (hasFault(text, at, end)) {
            return Utf8.Verdict.INVALID;
        }
        long lastStart = end - 1;
        while (!Utf8.isBoundary(text, lastStart)) {
            lastStart--;
        }
        return Utf8.checkFrom(text, lastStart) == Utf8.Verdict.INVALID ? Utf8.Verdict.INVALID : Utf8.Verdict.VALID;
    }

    private static long asciiPrefix(Buffer text) {
        long at = 0;
        for (long last = text.size() - STEP; at <= last; at += STEP) {
            if (ByteVector.fromMemorySegment(SPECIES, Buffer.ALL, text.at(at, STEP), ORDER)
                    .lt((byte) 0)
                    .anyTrue()) {
                break;
            }
        }
        return at;
    }

    private static boolean hasFault(Buffer text, long from, long to) {
        ByteVector byHighBefore = ByteVector.fromArray(SPECIES, BY_HIGH_BEFORE, 0);
        ByteVector byLowBefore = ByteVector.fromArray(SPECIES, BY_LOW_BEFORE, 0);
        ByteVector byHigh = ByteVector.fromArray(SPECIES, BY_HIGH, 0);
        ByteVector faults = ByteVector.zero(SPECIES);
        for (long position = from; position < to; position += STEP) {
            long at = text.at(position - 3, STEP + 3);
            ByteVector threeBefore = ByteVector.fromMemorySegment(SPECIES, Buffer.ALL, at, ORDER);
            ByteVector twoBefore = ByteVector.fromMemorySegment(SPECIES, Buffer.ALL, at + 1, ORDER);
            ByteVector before = ByteVector.fromMemorySegment(SPECIES, Buffer.ALL, at + 2, ORDER);
            ByteVector current = ByteVector.fromMemorySegment(SPECIES, Buffer.ALL, at + 3, ORDER);
            // Processors shift no lanes as narrow as bytes. What a wider shift brings in is masked off.
            ByteVector highBefore =
                    before.reinterpretAsInts().lanewise(VectorOperators.LSHR, 4).reinterpretAsBytes();
            ByteVector high = current.reinterpretAsInts()
                    .lanewise(VectorOperators.LSHR, 4)
                    .reinterpretAsBytes();
            ByteVector pairs = highBefore
                    .and((byte) 0xF)
                    .selectFrom(byHighBefore)
                    .and(before.and((byte) 0xF).selectFrom(byLowBefore))
                    .and(high.and((byte) 0xF).selectFrom(byHigh));
            // The sign is set where the one is at least 0xE0, or the other at least 0xF0.
            ByteVector thirdOrFourth =
                    twoBefore.and(twoBefore.sub((byte) 0x60)).or(threeBefore.and(threeBefore.sub((byte) 0x70)));
            faults = pairs.lanewise(VectorOperators.XOR, thirdOrFourth.and(Byte.MIN_VALUE))
                    .or(faults);
        }
        return faults.compare(VectorOperators.NE, 0).anyTrue();
    }

    /// For each hex digit, one bit for each of the [#PAIRS] that has it in this place.
    private static byte[] table(int place) {
        byte[] table = new byte[STEP];
        for (int pair = 0; pair < PAIRS.size(); pair++) {
            for (char digit : PAIRS.get(pair).get(place).toCharArray()) {
                table[Character.digit(digit, 16)] |= (byte) (1 << pair);
            }
        }
        return table;
    }
}
