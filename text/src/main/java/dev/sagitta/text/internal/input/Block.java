package dev.sagitta.text.internal.input;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.check.Utf8;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.text.Escapes;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// A stretch of the input in memory. Zeros follow it, and then an annex for values without their escapes.
public final class Block implements AutoCloseable {
    /// A row may be this long.
    public static final int MOST_BYTES = 512 << 20;

    private static final int PADDING = 128;
    private static final int LONGEST_EXCERPT = 48;
    private static final int EXCERPT_BEFORE = 20;

    public final long start;
    public final int size;
    /// Whether the input ends here. Such a block gets a line end if it has none.
    public final boolean last;

    public final Buffer text;
    /// Holds the text, and whatever lives as long.
    public final Scope scope = Scope.open();

    private int length;
    private int annexEnd;
    private @Nullable Marks marks;

    /// `fill` writes the bytes.
    public Block(long start, int size, boolean last, Consumer<MemorySegment> fill) {
        this.start = start;
        this.size = size;
        this.last = last;
        try {
            text = scope.allocate(2L * (size + PADDING));
            fill.accept(text.slice(0, size).view());
        } catch (RuntimeException | Error e) {
            scope.close();
            throw e;
        }
        text.slice(size, PADDING).zeroed();
        length = size;
        if (last && size > 0 && !isLineEnd(text.getByte(size - 1))) {
            text.setByte(length++, (byte) '\n');
        }
        annexEnd = size + PADDING;
    }

    public static Block of(long start, byte[] bytes, int from, int to, boolean last) {
        return new Block(
                start,
                to - from,
                last,
                text -> text.copyFrom(MemorySegment.ofArray(bytes).asSlice(from, to - from)));
    }

    /// The first block from `from` on, and then the others.
    public static Block joined(List<Block> blocks, int from) {
        int size = blocks.stream().mapToInt(block -> block.size).sum() - from;
        return new Block(blocks.getFirst().start + from, size, blocks.getLast().last, text -> {
            long at = 0;
            int skipped = from;
            for (Block block : blocks) {
                MemorySegment.copy(block.text.view(), skipped, text, at, block.size - skipped);
                at += block.size - skipped;
                skipped = 0;
            }
        });
    }

    public static boolean isLineEnd(int character) {
        return character == '\n' || character == '\r';
    }

    /// The size with the line end that may have been added.
    public int length() {
        return length;
    }

    /// Finds the quotes, the line ends and one more character, unless that has been done.
    public Marks mark(byte other) {
        marks = marks != null && marks.other() == other ? marks : Marks.of(text, length, other, scope);
        return marks;
    }

    public Marks marks() {
        return requireNonNull(marks);
    }

    /// Fails at the first byte before `end` that is not UTF-8.
    public void requireUtf8(int end) {
        if (Utf8.check(text.slice(0, end)) == Utf8.Verdict.INVALID) {
            ByteBuffer bytes = text.slice(0, end).view().asByteBuffer();
            StandardCharsets.UTF_8.newDecoder().decode(bytes, CharBuffer.allocate(end), true);
            throw new Fault(bytes.position(), "the text is not UTF-8; set encoding, such as to windows-1252 or UTF-16");
        }
    }

    /// Says the line, the character in it, and the text around that.
    ///
    /// @param firstColumn how many characters of the first line come before the block
    public SagittaException error(Fault fault, long firstLine, long firstColumn) {
        int at = Math.min(fault.position, length);
        int lineStart = lineStart(at);
        int from = Math.max(lineStart, at - EXCERPT_BEFORE);
        while (from > lineStart && !Utf8.isBoundary(text, from)) {
            from--;
        }
        String near = from < lineEnd(at) ? ". Near " + excerpt(text, from, lineEnd(at)) : "";
        long line = firstLine + (marks == null ? mark((byte) '"') : marks).lines(0, at);
        return new InvalidDataException(fault.cause() + near)
                .at("line " + line + ", column " + (1 + charactersBefore(at) + (line == firstLine ? firstColumn : 0)));
    }

    /// How many characters the block has on the same line before `at`.
    public int charactersBefore(int at) {
        int count = 0;
        for (int from = lineStart(at); from < at; from += Long.BYTES) {
            long word = text.longAt(from);
            long firstBytes = (~word | (word << 1)) & (Ascii.EACH_BYTE << 7);
            count += Long.bitCount(firstBytes & Bitmap.lowBits((at - from) * (long) Byte.SIZE));
        }
        return count;
    }

    private int lineStart(int at) {
        // An array of JSON may be one line.
        int start = marks != null && marks.isInFirstLine(at) ? 0 : at;
        while (start > 0 && !isLineEnd(text.getByte(start - 1L))) {
            start--;
        }
        return start;
    }

    /// The start of some text, in quotes.
    public static String excerpt(Buffer text, int from, int to) {
        int end = Math.min(to, from + LONGEST_EXCERPT);
        while (end > from && end < to && !Utf8.isBoundary(text, end)) {
            end--;
        }
        String start = new String(text.slice(from, end - from).toBytes(), StandardCharsets.UTF_8);
        return Escapes.quoted(end < to ? start + "..." : start);
    }

    /// Where the next line starts, after the line end at `end`.
    public int afterLine(int end) {
        return end + (text.getByte(end) == '\r' && text.getByte(end + 1L) == '\n' ? 2 : 1);
    }

    /// Where the line that `at` is in ends.
    public int lineEnd(int at) {
        int end = at;
        while (end < length && !isLineEnd(text.getByte(end))) {
            end++;
        }
        return end;
    }

    /// Starts a value in the annex, after a quote, and returns its place. Together they must be no longer than the
    /// text.
    public int openAnnex() {
        text.setByte(annexEnd, (byte) '"');
        return annexEnd + 1;
    }

    public void closeAnnex(int end) {
        annexEnd = end;
    }

    public void clearAnnex() {
        annexEnd = size + PADDING;
    }

    public String string(int from, int to) {
        return new String(text.slice(from, to - from).toBytes(), StandardCharsets.UTF_8);
    }

    @Override
    public void close() {
        scope.close();
    }
}
