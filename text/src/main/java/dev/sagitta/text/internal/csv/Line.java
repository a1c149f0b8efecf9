package dev.sagitta.text.internal.csv;

import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.text.internal.input.Block;
import dev.sagitta.text.internal.values.Cells;
import dev.sagitta.text.internal.values.NullWords;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A row near the start of a file, as one separator cuts it.
final class Line {
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d[\\d.,]*+|\\.\\d++)([eE][-+]?\\d+)?");
    private static final String DATE =
            "\\d{1,4}[-/.]\\d{1,2}[-/.]\\d{1,4}|\\d\\d?[- ]\\p{L}{3,9}[- ]\\d{4}|\\p{L}{3,9} \\d\\d?,? \\d{4}";
    private static final Pattern DATE_OR_TIME = Pattern.compile("(" + DATE + ")([ T]\\d.*)?|\\d\\d?:\\d\\d[\\d:.]*+");
    private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

    final int count;
    final int start;
    final int end;
    /// How many cells are not blank, and how many there are up to the last such.
    final int filled;

    final int filledEnd;
    final boolean broken;
    /// Whether the line above it is blank, or has only separators.
    final boolean followsGap;

    private final Block block;
    private final Tokenizer tokens;
    private final byte separator;
    private final int first;
    private final @Nullable Kind[] kinds;

    enum Kind {
        /// Blank, or a word for null.
        EMPTY,
        NUMBER,
        DATE_OR_TIME,
        BOOLEAN,
        TEXT
    }

    Line(Block block, Tokenizer tokens, byte separator, int row, boolean followsGap) {
        this.followsGap = followsGap;
        this.block = block;
        this.tokens = tokens;
        this.separator = separator;
        this.first = tokens.firstCell(row);
        this.count = tokens.cellCount(row);
        this.start = tokens.start(first);
        this.end = tokens.end(first + count - 1);
        this.broken = tokens.broken.get(row);
        this.kinds = new Kind[count];
        int seen = 0;
        int last = 0;
        for (int cell = 0; cell < count; cell++) {
            seen += isBlank(cell) ? 0 : 1;
            last = isBlank(cell) ? last : cell + 1;
        }
        this.filled = seen;
        this.filledEnd = last;
    }

    boolean isBlank(int cell) {
        int from = tokens.start(first + cell);
        int to = tokens.end(first + cell);
        return Ascii.skipSpace(block.text, from, to) == to || (to - from == 2 && isQuoted(cell));
    }

    boolean isQuoted(int cell) {
        return firstByte(cell) == '"';
    }

    int firstByte(int cell) {
        return block.text.getByte(tokens.start(first + cell));
    }

    /// Without quotes, and without spaces around it.
    String value(int cell, boolean guarded) {
        int from = tokens.start(first + cell);
        int to = tokens.end(first + cell);
        Buffer bounds = block.scope.allocate(2, Integer.BYTES);
        Cells one = new Cells(block.text, bounds, bounds.from(Integer.BYTES), 1, Cells.ANY);
        one.set(0, from, to);
        if (!broken && block.text.getByte(Quoting.skipSpaces(block.text, from, separator)) == '"') {
            block.clearAnnex();
            Quoting.resolve(block, from, to, separator, one, 0);
        }
        int guard = guarded && Formulas.isGuarded(block.text, one.start(0), one.end(0)) ? 1 : 0;
        return block.string(one.start(0) + guard, one.end(0)).strip();
    }

    Kind kind(int cell) {
        if (cell >= count || isBlank(cell)) {
            return Kind.EMPTY;
        }
        Kind known = kinds[cell];
        Kind kind = known != null ? known : kindOf(value(cell, false));
        kinds[cell] = kind;
        return kind;
    }

    /// Whether a cell is a number, date or boolean.
    boolean isTyped(int cell) {
        Kind kind = kind(cell);
        return kind != Kind.EMPTY && kind != Kind.TEXT;
    }

    boolean hasTyped() {
        return IntStream.range(0, count).anyMatch(this::isTyped);
    }

    boolean isYear(int cell) {
        return YEAR.matcher(value(cell, false)).matches();
    }

    /// Whether it has several cells, and a space after each separator.
    boolean isSpaced() {
        return filledEnd > 1 && IntStream.range(1, filledEnd).allMatch(cell -> firstByte(cell) == ' ');
    }

    boolean hasSeveralWords() {
        return value(filledEnd - 1, false).contains(" ");
    }

    /// `#fff` may be a value, unless the line is unlike a row of the table.
    boolean isComment(Line row) {
        boolean unlikeRow = row.count > 1 && (count == 1 || (isSpaced() && !row.isSpaced()));
        return firstByte(0) == '#' && (block.text.getByte(start + 1L) == ' ' || unlikeRow);
    }

    String excerpt() {
        return Block.excerpt(block.text, start, end);
    }

    private static Kind kindOf(String value) {
        if (DATE_OR_TIME.matcher(value).matches()) {
            return Kind.DATE_OR_TIME;
        }
        if (value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false")) {
            return Kind.BOOLEAN;
        }
        if (NullWords.USUAL_SPELLINGS.contains(value) || value.equalsIgnoreCase("NaN")) {
            return Kind.EMPTY;
        }
        return NUMBER.matcher(value).matches() ? Kind.NUMBER : Kind.TEXT;
    }
}
