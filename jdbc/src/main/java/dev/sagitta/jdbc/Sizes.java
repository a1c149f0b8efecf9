package dev.sagitta.jdbc;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// About how many bytes values take, to bound batches by.
final class Sizes {
    private static final int FIXED = 16;

    private Sizes() {}

    static long of(@Nullable Object value) {
        if (value instanceof String text) {
            long bytes = (long) Integer.BYTES + text.length();
            for (int i = 0; i < text.length(); i++) {
                char unit = text.charAt(i);
                bytes += unit < 0x80 ? 0 : unit < 0x800 ? 1 : 2;
            }
            return bytes;
        }
        if (value instanceof List<?> elements) {
            return Integer.BYTES + elements.stream().mapToLong(Sizes::of).sum();
        }
        return value instanceof byte[] bytes ? (long) Integer.BYTES + bytes.length : FIXED;
    }
}
