package dev.sagitta.text.internal.csv;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.text.internal.input.Block;
import dev.sagitta.text.internal.input.Marks;
import java.util.BitSet;

/// Finds where each cell and row of a block ends.
///
/// A quote opens a cell only at its start. Rows are found 64 bytes at a time from the parity of their quotes, and a row
/// with a quote anywhere else is read byte by byte. Both halves of a `\r\n` end a row.
final class Tokenizer {
    private static final int DONE = -1;
    private static final int UNROLLED = 8;

    /// The cells that are more than plain text, with or without a pair of quotes around it.
    final BitSet odd = new BitSet();
    /// The rows with a quote that is not closed. Each is one cell, up to the end of its first line.
    final BitSet broken = new BitSet();

    private final Block block;
    private final Buffer text;
    private final byte separator;
    private final Marks marks;
    // After a -1, the position of the separator or line end after each cell. So cell 1 is the first.
    private Buffer ends;
    // After a 0, the last cell of each row.
    private Buffer lasts;
    private int cells;
    private int rows;

    Tokenizer(Block block, byte separator) {
        this.block = block;
        this.text = block.text;
        this.separator = separator;
        this.marks = block.mark(separator);
        ends = block.scope.allocate(block.length() + 2L * Long.SIZE, Integer.BYTES);
        lasts = block.scope.allocate(block.length() + 2L, Integer.BYTES);
        ends.setInt(0, -1);
        lasts.setInt(0, 0);
        for (int trouble = scan(); trouble != DONE; trouble = scan()) {
            while (consumed() <= trouble) {
                if (!readRow()) {
                    return;
                }
            }
        }
    }

    int rows() {
        return rows;
    }

    Buffer ends() {
        return ends;
    }

    int firstCell(int row) {
        return lasts.getInt(row) + 1;
    }

    int cellCount(int row) {
        return lasts.getInt(row + 1L) - lasts.getInt(row);
    }

    int start(int cell) {
        return ends.getInt(cell - 1L) + 1;
    }

    int end(int cell) {
        return ends.getInt(cell);
    }

    /// Where the whole rows end.
    int consumed() {
        return start(firstCell(rows));
    }

    /// Whether it is the empty row between a `\r` and its `\n`.
    boolean isHalfOfLineEnd(int row) {
        int start = start(firstCell(row));
        return start > 0 && text.getByte(start) == '\n' && text.getByte(start - 1L) == '\r';
    }

    /// Returns a position at or after a quote that it does not understand, or [#DONE].
    private int scan() {
        forgetPartialRow();
        int from = consumed();
        Buffer quoteMarks = marks.quotes();
        Buffer separators = marks.others();
        Buffer feeds = marks.feeds();
        Buffer returns = marks.returns();
        long wanted = -1L << from;
        long mayOpen = 1L << from;
        long inside = 0;
        long closed = 0;
        for (int word = from >> 6, words = (block.length() + Long.SIZE - 1) >> 6; word < words; word++, wanted = -1) {
            long quotes = quoteMarks.getLong(word) & wanted;
            long breaks = (feeds.getLong(word) | returns.getLong(word)) & wanted;
            long stops = (separators.getLong(word) & wanted) | breaks;
            if ((quotes | stops | closed) == 0) {
                mayOpen = 0;
                continue;
            }
            long quoted = parity(quotes) ^ inside;
            long closing = quotes & ~quoted;
            long afterClosing = (closing << 1) | closed;
            long stray = (quotes & quoted & ~(((stops | quotes) << 1) | mayOpen)) | (afterClosing & ~(stops | quotes));
            if (stray != 0) {
                return Math.min(block.length() - 1, word * Long.SIZE + Long.numberOfTrailingZeros(stray));
            }
            mayOpen = (stops | quotes) >>> (Long.SIZE - 1);
            closed = closing >>> (Long.SIZE - 1);
            inside = quoted >> (Long.SIZE - 1);
            stops &= ~quoted;
            for (long doubled = afterClosing & quotes; doubled != 0; doubled &= doubled - 1) {
                odd.set(cells + 1 + Long.bitCount(stops & (Long.lowestOneBit(doubled) - 1)));
            }
            for (breaks &= stops; breaks != 0; breaks &= breaks - 1) {
                lasts.setInt(++rows, cells + Long.bitCount(stops & (breaks ^ (breaks - 1))));
            }
            addCells(stops, word * Long.SIZE);
        }
        return inside != 0 && block.last ? block.length() - 1 : DONE;
    }

    /// Each bit becomes the parity of those up to it.
    private static long parity(long bits) {
        long sum = bits ^ (bits << 1);
        sum ^= sum << 2;
        sum ^= sum << 4;
        sum ^= sum << 8;
        sum ^= sum << 16;
        return sum ^ (sum << 32);
    }

    /// Writes more than there are, as a loop of just the right length would be mispredicted.
    private void addCells(long stops, int base) {
        long rest = stops;
        long at = (cells + 1L) * Integer.BYTES;
        cells += Long.bitCount(stops);
        do {
            rest = addTwo(rest, base, at);
            rest = addTwo(rest, base, at + Long.BYTES);
            rest = addTwo(rest, base, at + 2 * Long.BYTES);
            rest = addTwo(rest, base, at + 3 * Long.BYTES);
            at += UNROLLED * Integer.BYTES;
        } while (rest != 0);
    }

    private long addTwo(long stops, long base, long at) {
        long second = stops & (stops - 1);
        ends.setLongAt(
                at, (base + Long.numberOfTrailingZeros(stops)) | ((base + Long.numberOfTrailingZeros(second)) << 32));
        return second & (second - 1);
    }

    private void forgetPartialRow() {
        cells = lasts.getInt(rows);
        odd.clear(cells + 1, Math.max(cells + 1, odd.length()));
    }

    /// False if the block ends first.
    private boolean readRow() {
        forgetPartialRow();
        int start = consumed();
        for (int at = start; ; at++) {
            int first = Quoting.skipSpaces(text, at, separator);
            boolean quoted = text.getByte(first) == '"';
            int closing = quoted ? Quoting.closing(text, first, block.length()) : at;
            at = stopFrom(closing);
            if (at >= block.length() && !block.last) {
                return false;
            }
            // In "a" b the quotes are text. With a stop between them, the first was more likely never closed.
            boolean trailed = quoted && Quoting.skipSpaces(text, closing + 1, separator) != at;
            if (trailed && stopFrom(first) < closing) {
                forgetPartialRow();
                broken.set(rows);
                at = block.lineEnd(start);
            }
            ends.setInt(++cells, at);
            odd.set(cells, quoted);
            if (Block.isLineEnd(text.getByte(at))) {
                lasts.setInt(++rows, cells);
                return true;
            }
        }
    }

    private int stopFrom(int from) {
        int at = from;
        while (at < block.length() && text.getByte(at) != separator && !Block.isLineEnd(text.getByte(at))) {
            at++;
        }
        return at;
    }
}
