package dev.sagitta.text.internal.csv;

import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.text.internal.input.Block;
import dev.sagitta.text.internal.values.Cells;

/// The quotes of a single cell.
final class Quoting {
    private Quoting() {}

    static int skipSpaces(Buffer text, int from, byte separator) {
        int at = from;
        while (separator != ' ' && text.getByte(at) == ' ') {
            at++;
        }
        return at;
    }

    /// The quote that closes the one at `opening`, or else `end`.
    static int closing(Buffer text, int opening, int end) {
        int at = opening + 1;
        while (at < end && (text.getByte(at) != '"' || text.getByte(at + 1L) == '"')) {
            at += text.getByte(at) == '"' ? 2 : 1;
        }
        return Math.min(at, end);
    }

    /// Sets a cell that starts with a quote, after any spaces, to its value. If text follows the closing quote, that
    /// is all of it.
    static void resolve(Block block, int start, int end, byte separator, Cells cells, int row) {
        Buffer text = block.text;
        int at = skipSpaces(text, start, separator) + 1;
        int value = block.openAnnex();
        int landing = value;
        while (at < end) {
            long word = text.longAt(at);
            long different = word ^ ('"' * Ascii.EACH_BYTE);
            long quotes = (different - Ascii.EACH_BYTE) & ~different & (Ascii.EACH_BYTE << 7);
            int plain = Long.numberOfTrailingZeros(quotes) >> 3;
            text.setLongAt(landing, word);
            at += plain;
            landing += plain;
            if (quotes != 0) {
                if (text.getByte(at + 1L) != '"') {
                    break;
                }
                at += 2;
                landing++;
            }
        }
        if (skipSpaces(text, at + 1, separator) == end) {
            block.closeAnnex(landing);
            cells.set(row, value, landing);
        } else {
            cells.set(row, start, end);
        }
    }
}
