package dev.sagitta.core.internal.check;

import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.internal.memory.Buffer;

/// Tells valid UTF-8 from bytes that are not: no overlong form, no surrogate, nothing past U+10FFFF.
public final class Utf8 {
    public enum Verdict {
        ASCII,
        VALID,
        INVALID
    }

    static final int LONGEST_CHARACTER = 4;

    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final long SHORTEST_FOR_VECTORS = 256;

    private Utf8() {}

    public static Verdict check(Buffer text) {
        return text.size() >= SHORTEST_FOR_VECTORS && ExecutionContext.current().simd()
                ? VectorUtf8.check(text)
                : checkFrom(text, 0);
    }

    /// Whether `position` is the end of the text or does not hold a continuation byte.
    public static boolean isBoundary(Buffer text, long position) {
        return position == text.size() || text.getByte(position) >= (byte) 0xC0;
    }

    static Verdict checkFrom(Buffer text, long from) {
        Verdict verdict = Verdict.ASCII;
        for (long at = from; at < text.size(); ) {
            if (at + Long.BYTES <= text.size() && (text.longAt(at) & HIGH_BITS) == 0) {
                at += Long.BYTES;
                continue;
            }
            int length = characterLength(text, at);
            if (length == 0) {
                return Verdict.INVALID;
            }
            verdict = length > 1 ? Verdict.VALID : verdict;
            at += length;
        }
        return verdict;
    }

    /// The bytes of the character at `at`, or 0 if no valid one starts there.
    static int characterLength(Buffer text, long at) {
        int lead = text.getByte(at) & 0xFF;
        if (lead < 0x80) {
            return 1;
        }
        int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        if (lead < 0xC2 || lead > 0xF4 || at + length > text.size()) {
            return 0;
        }
        int second = text.getByte(at + 1) & 0xFF;
        int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int greatest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        boolean valid = second >= least && second <= greatest;
        for (int i = 2; i < length; i++) {
            valid &= !isBoundary(text, at + i);
        }
        return valid ? length : 0;
    }
}
