package dev.sagitta.core.internal.text;

import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.GrowingBuffer;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.LongStream;

/// UTF-8 on its way to a column, a file or a terminal. It knows how many columns of a terminal it takes.
public final class Text {
    /// The least number that has more digits than a word holds.
    public static final int EIGHT_DIGITS = 100_000_000;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> power * 10).limit(19).toArray();
    private static final int[] FOUR_DIGITS = allFourDigits();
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
    public Text append(char ascii) {
        reserve(1);
        bytes[size++] = (byte) ascii;
        return this;
    }

    /// Appends text that has no control characters.
    public Text append(String text) {
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        append(encoded, 0, encoded.length);
        if (encoded.length != text.length()) {
            bytesWithoutWidth += encoded.length - Widths.of(text);
        }
        return this;
    }

    /// Appends UTF-8, without keeping count of its width.
    public Text append(byte[] utf8) {
        append(utf8, 0, utf8.length);
        return this;
    }

    /// Appends the lowest `count` bytes of a word.
    public Text appendWord(long word, int count) {
        reserve(Long.BYTES);
        WORDS.set(bytes, size, word);
        size += count;
        return this;
    }

    /// As [#appendWord] for each of three, but much quicker.
    Text appendWords(long first, int firstCount, long second, int secondCount, long third, int thirdCount) {
        reserve(3 * Long.BYTES);
        byte[] target = bytes;
        int at = size;
        WORDS.set(target, at, first);
        WORDS.set(target, at + firstCount, second);
        WORDS.set(target, at + firstCount + secondCount, third);
        size = at + firstCount + secondCount + thirdCount;
        return this;
    }

    /// Appends a part of another text, without keeping count of its width.
    void append(Text source, int from, int to) {
        append(source.bytes, from, to - from);
    }

    void repeat(char ascii, int count) {
        reserve(count + (long) Long.BYTES);
        int done = 0;
        do {
            WORDS.set(bytes, size + done, ascii * EACH_BYTE);
            done += Long.BYTES;
        } while (done < count);
        size += Math.max(count, 0);
    }

    public void appendInteger(long value) {
        appendNumber(value, Math.abs(value), 0, 0);
    }

    /// Appends a minus if `sign` is negative, an unsigned integer, and the lowest `count` bytes of a word.
    Text appendNumber(long sign, long magnitude, long word, int count) {
        if (magnitude < 0 || magnitude >= EIGHT_DIGITS) {
            appendSign(sign).appendUnsigned(magnitude);
            return appendWord(word, count);
        }
        long digits = shortInteger((int) magnitude);
        return appendWords('-', (int) (sign >>> (Long.SIZE - 1)), digits, length(digits), word, count);
    }

    /// The digits of a number below [#EIGHT_DIGITS], from the lowest byte on. The other bytes are zero.
    public static long shortInteger(int magnitude) {
        long digits = eightDigits(magnitude);
        return digits >>> (Long.numberOfTrailingZeros((digits ^ ('0' * EACH_BYTE)) | (1L << 56)) & -Byte.SIZE);
    }

    /// How many bytes a word has below the zeros at its top.
    public static int length(long word) {
        return Long.BYTES - (Long.numberOfLeadingZeros(word) >>> 3);
    }

    /// Appends a minus if `value` is negative, without a branch that random signs would defeat.
    Text appendSign(long value) {
        return appendWord('-', (int) (value >>> (Long.SIZE - 1)));
    }

    void appendUnsigned(long value) {
        if (value < 0) {
            append(Long.toUnsignedString(value));
        } else {
            appendDigits(value, digitCount(value));
        }
    }

    /// Appends digits that are not negative, with a point before the last `scale`, or with zeros if that is negative.
    void appendDecimal(long digits, int scale) {
        int count = digitCount(digits);
        if (scale <= 0) {
            appendDigits(digits, count).repeat('0', digits == 0 ? 0 : -scale);
        } else if (scale >= count) {
            append('0').append('.').repeat('0', scale - count);
            appendDigits(digits, count);
        } else {
            long whole = digits / POWERS_OF_TEN[scale];
            appendDigits(whole, count - scale).append('.').appendDigits(digits - whole * POWERS_OF_TEN[scale], scale);
        }
    }

    static int digitCount(long magnitude) {
        // 1233 / 4096 is the logarithm of two, so this is the number of digits or one less.
        int digits = ((Long.SIZE - Long.numberOfLeadingZeros(magnitude | 1)) * 1233) >> 12;
        return digits + (int) ((POWERS_OF_TEN[digits] - 1 - (magnitude | 1)) >>> (Long.SIZE - 1));
    }

    /// Appends a number that is not negative as `count` digits, at most 24, with zeros in front if it has fewer.
    public Text appendDigits(long value, int count) {
        if (count <= Long.BYTES) {
            return appendWord(lastDigits(value, count), count);
        }
        long upper = value / EIGHT_DIGITS;
        long top = upper / EIGHT_DIGITS;
        int topCount = Math.max(count - 2 * Long.BYTES, 0);
        int upperCount = count - topCount - Long.BYTES;
        return appendWords(
                lastDigits(top, topCount),
                topCount,
                lastDigits(upper - top * EIGHT_DIGITS, upperCount),
                upperCount,
                eightDigits((int) (value - upper * EIGHT_DIGITS)),
                Long.BYTES);
    }

    /// Appends a number with a point before its last `scale` digits, which are up to 24. `whole` is the rest of it.
    void appendFraction(long sign, long whole, long digits, int scale) {
        long fraction = digits - whole * POWERS_OF_TEN[Math.min(scale, POWERS_OF_TEN.length - 1)];
        appendNumber(sign, whole, '.', 1).appendDigits(fraction, scale);
    }

    private static long lastDigits(long value, int count) {
        return eightDigits((int) value) >>> (Byte.SIZE * (Long.BYTES - count));
    }

    private static long eightDigits(int value) {
        int upper = value / 10_000;
        return fourDigits(upper) | (fourDigits(value - upper * 10_000) << Integer.SIZE);
    }

    /// The digits of a number below 10,000, with the first in the lowest byte.
    static long fourDigits(int value) {
        return FOUR_DIGITS[value];
    }

    private static int[] allFourDigits() {
        int[] words = new int[10_000];
        words[0] = (int) ('0' * EACH_BYTE);
        for (int value = 1; value < words.length; value++) {
            words[value] = (words[value / 10] >>> Byte.SIZE) | (('0' + value % 10) << 24);
        }
        return words;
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
        if (!copyIsPlain(utf8, start, end - start) || mayMislead(start, end)) {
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

    /// Appends all the bytes to `target`, and starts again, empty.
    public void moveTo(GrowingBuffer target) {
        target.append(MemorySegment.ofArray(bytes).asSlice(0, size));
        size = 0;
        bytesWithoutWidth = 0;
    }

    @Override
    public String toString() {
        return new String(bytes, 0, size, StandardCharsets.UTF_8);
    }

    /// Copies bytes, and says whether all are ASCII that never needs an escape, which spares most strings the decoding.
    private boolean copyIsPlain(Buffer source, int start, int count) {
        if (count < Long.BYTES) {
            long word = 'a' * EACH_BYTE;
            for (int i = 0; i < count; i++) {
                bytes[start + i] = source.getByte(i);
                word = (word << Byte.SIZE) | (bytes[start + i] & 0xFF);
            }
            return special(word) == 0;
        }
        long special = 0;
        for (int done = 0; done < count; done += Long.BYTES) {
            int at = Math.min(done, count - Long.BYTES);
            long word = source.longAt(at);
            WORDS.set(bytes, start + at, word);
            special |= special(word);
        }
        return special == 0;
    }

    /// Not zero if a byte is below the space, above the opening brace, a quote or a backslash.
    private static long special(long word) {
        long outside = word | (word - ' ' * EACH_BYTE) | (word + (0x7F - '{') * EACH_BYTE);
        long escaped = ((word ^ ('"' * EACH_BYTE)) - EACH_BYTE) | ((word ^ ('\\' * EACH_BYTE)) - EACH_BYTE);
        return (outside | escaped) & (EACH_BYTE << 7);
    }

    /// Whether plain text is empty, has a space at an end, or might be "null".
    private boolean mayMislead(int start, int end) {
        return start == end
                || bytes[start] == ' '
                || bytes[end - 1] == ' '
                || (end - start == 4 && bytes[start] == 'n');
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
            grow(more);
        }
    }

    private void grow(long more) {
        if (more > LONGEST - size) {
            throw new ValueException("a value takes more than 2 GB to print");
        }
        bytes = Arrays.copyOf(bytes, Math.clamp(2L * bytes.length, (int) (size + more), LONGEST));
    }
}
