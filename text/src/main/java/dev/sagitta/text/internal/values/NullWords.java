package dev.sagitta.text.internal.values;

import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.core.internal.memory.Buffer;
import java.util.List;

/// The spellings of null.
public final class NullWords {
    public static final List<String> USUAL_SPELLINGS =
            List.of("NA", "N/A", "n/a", "#N/A", "<NA>", "NULL", "null", "None", "NaT", "\\N");

    /// They count only in a column that is not text.
    public static final NullWords USUAL = new NullWords(USUAL_SPELLINGS);

    private final byte[][] words;

    public NullWords(List<String> spellings) {
        words = spellings.stream().map(Ascii::bytes).toArray(byte[][]::new);
    }

    /// Makes a null of each cell that is just one of the words. In CSV, quotes keep one as text unless it is a number.
    public void clear(Cells cells) {
        for (int row = 0; row < cells.count(); row++) {
            if (!cells.isNull(row)
                    && has(cells.text(), cells.start(row), cells.end(row))
                    && !isQuotedText(cells, row)) {
                cells.set(row, 0, 0);
            }
        }
    }

    /// Whether the cell is blank, or one of the words with any spaces around it.
    public boolean isNull(Cells cells, int row) {
        long from = Ascii.skipSpace(cells.text(), cells.start(row), cells.end(row));
        long to = Ascii.trimEnd(cells.text(), from, cells.end(row));
        return from == to || has(cells.text(), from, to);
    }

    private static boolean isQuotedText(Cells cells, int row) {
        return cells.kinds() == Cells.ANY
                && cells.isQuoted(row)
                && !Ascii.isDigit(
                        Ascii.peek(cells.text(), Math.max(cells.start(row), cells.end(row) - 1), cells.end(row)));
    }

    private boolean has(Buffer text, long from, long to) {
        for (byte[] word : words) {
            int same = 0;
            while (word.length == to - from && same < word.length && text.getByte(from + same) == word[same]) {
                same++;
            }
            if (same == word.length && same == to - from) {
                return true;
            }
        }
        return false;
    }
}
