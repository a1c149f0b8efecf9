package dev.sagitta.testing;

import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/// Buffers written out by hand.
public final class Bytes {
    private Bytes() {}

    /// Hexadecimal digits, with spaces anywhere.
    public static MemorySegment hex(String digits) {
        return MemorySegment.ofArray(HexFormat.of().parseHex(digits.replace(" ", "")));
    }

    public static MemorySegment ints(int... values) {
        return MemorySegment.ofArray(values);
    }

    public static MemorySegment text(String text) {
        return MemorySegment.ofArray(text.getBytes(StandardCharsets.UTF_8));
    }
}
