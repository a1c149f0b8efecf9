package dev.sagitta.core.internal.check;

import dev.sagitta.core.internal.memory.Buffer;
import java.nio.ByteOrder;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/// Checks UTF-8 a vector at a time, by comparing each byte with the three before it.
final class VectorUtf8 {
    private static final VectorSpecies<Byte> SPECIES = ByteVector.SPECIES_PREFERRED;
    private static final int STEP = SPECIES.length();
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();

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
        for (long at = from; at < to; at += STEP) {
            ByteVector current = ByteVector.fromMemorySegment(SPECIES, Buffer.ALL, text.at(at, STEP), ORDER);
            ByteVector before = ByteVector.fromMemorySegment(SPECIES, Buffer.ALL, text.at(at - 1, STEP), ORDER);
            ByteVector twoBefore = ByteVector.fromMemorySegment(SPECIES, Buffer.ALL, text.at(at - 2, STEP), ORDER);
            ByteVector threeBefore = ByteVector.fromMemorySegment(SPECIES, Buffer.ALL, text.at(at - 3, STEP), ORDER);
            VectorMask<Byte> mustContinue = before.compare(VectorOperators.UGE, (byte) 0xC0)
                    .or(twoBefore.compare(VectorOperators.UGE, (byte) 0xE0))
                    .or(threeBefore.compare(VectorOperators.UGE, (byte) 0xF0));
            // As signed bytes, continuation bytes are the lowest of all and keep their order.
            VectorMask<Byte> belowA0 = current.lt((byte) 0xA0);
            VectorMask<Byte> below90 = current.lt((byte) 0x90);
            VectorMask<Byte> faults = mustContinue
                    .xor(current.lt((byte) 0xC0))
                    .or(current.and((byte) 0xFE).eq((byte) 0xC0))
                    .or(current.compare(VectorOperators.UGT, (byte) 0xF4))
                    .or(before.eq((byte) 0xE0).and(belowA0))
                    .or(before.eq((byte) 0xED).andNot(belowA0))
                    .or(before.eq((byte) 0xF0).and(below90))
                    .or(before.eq((byte) 0xF4).andNot(below90));
            if (faults.anyTrue()) {
                return true;
            }
        }
        return false;
    }
}
