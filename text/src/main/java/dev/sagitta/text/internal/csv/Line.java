package dev.sagitta.text.internal.csv;

import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.text.internal.input.Block;
import dev.sagitta.text.internal.values.Cells;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/// A row near the start of a file, as one separator cuts it.
final class Line {
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d[\\d.,]*+|\\.\\d++)([eE][-+]?\\d+)?");
    private static final Pattern DATE = Pattern.compile("\\d{1,4}[-/.]\\d{1,2}[-/.]\\d{1,4}([ T]\\d.*)?");
    private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

    final int count;
    final int start;
    final int end;
    /// How many cells are not blank, and how many there are up to the last such.
    final int filled;

    final int filledEnd;
    final boolean broken;

    private final Block block;
    private final Tokenizer tokens;
    private final byte separator;
    private final int first;

    enum Kind {
        EMPTY,
        NUMBER,
        DATE,
        BOOLEAN,
        TEXT
    }

    Line(Block block, Tokenizer tokens, byte separator, int row) {
        this.block = block;
        this.tokens = tokens;
        this.separator = separator;
        this.first = tokens.firstCell(row);
        this.count = tokens.cellCount(row);
        this.start = tokens.start(first);
        this.end = tokens.end(first + count - 1);
        this.broken = tokens.broken.get(row);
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
        String value = value(cell, false);
        if (value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false")) {
            return Kind.BOOLEAN;
        }
        return DATE.matcher(value).matches() ? Kind.DATE : NUMBER.matcher(value).matches() ? Kind.NUMBER : Kind.TEXT;
    }

    /// Whether a cell is a number, date or boolean.
    boolean isTyped(int cell) {
        Kind kind = kind(cell);
        return kind != Kind.EMPTY && kind != Kind.TEXT;
    }

    boolean hasTyped() {
        return IntStream.range(0, count).anyMatch(this::isTyped);
    }

    /// Whether it has only words, or else several years or the numbers from 0 on, as names may be.
    boolean looksLikeNames() {
        List<String> typed = IntStream.range(0, count)
                .filter(this::isTyped)
                .mapToObj(cell -> value(cell, false))
                .toList();
        return typed.isEmpty()
                || (typed.size() > 1
                        && (typed.stream().allMatch(YEAR.asMatchPredicate())
                                || IntStream.range(0, typed.size())
                                        .allMatch(i -> typed.get(i).equals("" + i))));
    }

    boolean isComment() {
        return firstByte(0) == '#' && (count == 1 || block.text.getByte(start + 1L) == ' ');
    }

    String excerpt() {
        return Block.excerpt(block.text, start, end);
    }
}
