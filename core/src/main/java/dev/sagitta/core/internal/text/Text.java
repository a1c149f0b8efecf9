package dev.sagitta.core.internal.text;

import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.memory.Buffer;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/// UTF-8 on its way to a terminal, which knows how many columns it takes.
public final class Text {
    private static final int LONGEST = Integer.MAX_VALUE - 64;
    private static final byte[] HEX_DIGITS = "0123456789abcdef".getBytes(StandardCharsets.US_ASCII);

    private byte[] bytes;
    private int size;
    private int bytesWithoutWidth;
    private long limit = Long.MAX_VALUE;

    public Text(int capacity) {
        bytes = new byte[capacity];
    }

    public int size() {
        return size;
    }

    int width() {
        return size - bytesWithoutWidth;
    }

    /// Asks that values stop after about this many more bytes.
    void allow(long more) {
        limit = size + more;
    }

    /// Whether a value should stop. It leaves the text longer than was allowed, which shows that it stopped.
    boolean isFull() {
        return size > limit;
    }

    /// Appends an ASCII character.
    Text append(char ascii) {
        reserve(1);
        bytes[size++] = (byte) ascii;
        return this;
    }

    /// Appends text that has no control characters.
    Text append(String text) {
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        append(encoded, 0, encoded.length);
        if (encoded.length != text.length()) {
            bytesWithoutWidth += encoded.length - Widths.of(text);
        }
        return this;
    }

    /// Appends a part of another text, without keeping count of its width.
    void append(Text source, int from, int to) {
        append(source.bytes, from, to - from);
    }

    void repeat(char ascii, int count) {
        reserve(count);
        for (int i = 0; i < count; i++) {
            bytes[size + i] = (byte) ascii;
        }
        size += Math.max(count, 0);
    }

    void appendInteger(long value) {
        if (value == Long.MIN_VALUE) {
            append(Long.toString(value));
            return;
        }
        if (value < 0) {
            append('-');
        }
        long magnitude = Math.abs(value);
        int digits = 1;
        for (long next = 10; digits < 19 && magnitude >= next; next *= 10) {
            digits++;
        }
        appendDigits(magnitude, digits);
    }

    /// Appends the last `count` digits of a number that is not negative, with zeros in front if it has fewer.
    Text appendDigits(long value, int count) {
        reserve(count);
        long left = value;
        for (int i = size + count - 1; i >= size; i--, left /= 10) {
            bytes[i] = (byte) ('0' + left % 10);
        }
        size += count;
        return this;
    }

    void appendHex(Buffer value) {
        long count = allowed(value.size());
        reserve(2 * count);
        for (long i = 0; i < count; i++) {
            bytes[size++] = HEX_DIGITS[value.getByte(i) >> 4 & 0xF];
            bytes[size++] = HEX_DIGITS[value.getByte(i) & 0xF];
        }
    }

    /// Appends a user's string as [Escapes#quoted] or else [Escapes#cell] would.
    void appendString(Buffer utf8, boolean quoted) {
        long count = allowed(utf8.size());
        reserve(count + 2);
        int start = quoted ? size + 1 : size;
        int end = start + (int) count;
        MemorySegment.copy(utf8.view(), ValueLayout.JAVA_BYTE, 0, bytes, start, end - start);
        if (!isPlainAscii(start, end)) {
            String text = new String(bytes, start, end - start, StandardCharsets.UTF_8);
            append(quoted ? Escapes.quoted(text) : Escapes.cell(text));
        } else if (quoted) {
            bytes[size] = '"';
            bytes[end] = '"';
            size = end + 1;
        } else {
            size = end;
        }
    }

    /// Takes away and returns what was appended since the text had this size and width.
    String removeFrom(int earlierSize, int earlierWidth) {
        String removed = new String(bytes, earlierSize, size - earlierSize, StandardCharsets.UTF_8);
        size = earlierSize;
        bytesWithoutWidth = earlierSize - earlierWidth;
        return removed;
    }

    public void writeTo(OutputStream out) throws IOException {
        out.write(bytes, 0, size);
    }

    @Override
    public String toString() {
        return new String(bytes, 0, size, StandardCharsets.UTF_8);
    }

    /// A quick test that spares most strings the decoding. Four letters that start with n might be "null".
    private boolean isPlainAscii(int start, int end) {
        if (start == end || bytes[start] == ' ' || bytes[end - 1] == ' ' || (end - start == 4 && bytes[start] == 'n')) {
            return false;
        }
        for (int i = start; i < end; i++) {
            byte unit = bytes[i];
            if (unit < ' ' || unit > '{' || unit == '"' || unit == '\\') {
                return false;
            }
        }
        return true;
    }

    private long allowed(long count) {
        return count - 1 <= limit - size ? count : Math.max(limit - size, 0) + 1;
    }

    private void append(byte[] source, int from, int count) {
        reserve(count);
        System.arraycopy(source, from, bytes, size, count);
        size += count;
    }

    private void reserve(long more) {
        if (more > bytes.length - size) {
            if (more > LONGEST - size) {
                throw new ValueException("a value takes more than 2 GB to print");
            }
            bytes = Arrays.copyOf(bytes, Math.clamp(2L * bytes.length, (int) (size + more), LONGEST));
        }
    }
}
