package dev.sagitta.text.internal.values;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.internal.cast.Casts;
import dev.sagitta.compute.internal.cast.ParseLoop;
import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.compute.internal.notation.Parser;
import dev.sagitta.compute.internal.notation.Parser.Outcome;
import dev.sagitta.compute.internal.run.Apart;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.FloatType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads cells with a parser, after any spaces and in some spelling.
///
/// @param stored what the parser writes, which is then cast to `type`
/// @param kinds those of the cells that it takes
record Parsed(DataType type, DataType stored, Parser parser, Spelling spelling, int kinds, NullWords nulls)
        implements Form {
    private static final int CAREFUL_ROWS = 64;
    private static final int MOST_SWEEPS = 3;

    @Override
    public boolean takes(Cells cells, int row, Scratch scratch) {
        return parse(cells, row, scratch, scratch.value(), 0) == Outcome.PARSED || nulls.isNull(cells, row);
    }

    @Override
    public String explain(Cells cells, int row, Scratch scratch) {
        Outcome outcome = parse(cells, row, scratch, scratch.value(), 0);
        return outcome == Outcome.MALFORMED ? Form.super.explain(cells, row, scratch) : parser.explain(outcome, type);
    }

    @Override
    public @Nullable ArrayData read(Cells cells, Scope scope) {
        try (Scope attempt = Scope.open()) {
            Bitmap valid = cells.valid(attempt);
            Buffer out = attempt.allocate(cells.count(), Layout.of(stored).width());
            if (valid.count(0, cells.count()) < cells.count()) {
                out.zeroed();
            }
            Bitmap left = new Bitmap(valid.copy(cells.count(), attempt), 0);
            if (hasOnlyOwnKinds(cells)) {
                Shortcut.read(cells, stored, spelling, requireNonNull(left.buffer()), out, attempt);
            }
            if (!readRest(cells, left, valid, out, Scratch.in(attempt))) {
                return null;
            }
            ArrayData values = cells.array(stored, valid, List.of(out), List.of(), attempt);
            return scope.hold(
                    stored.equals(type)
                            ? values
                            : Casts.apply(Chunks.of(values), type, true, attempt)
                                    .get(0));
        }
    }

    private boolean hasOnlyOwnKinds(Cells cells) {
        return (cells.kinds() & ~kinds) == 0;
    }

    /// False at a cell that it cannot read. Those that spell a null are cleared in `valid`.
    private boolean readRest(Cells cells, Bitmap left, Bitmap valid, Buffer out, Scratch scratch) {
        int count = cells.count();
        int width = Layout.of(stored).width();
        int sweeps = 0;
        // Where a cell needs care, so do its neighbours, and the loop for plain ones is not worth starting.
        long carefulUntil = spelling.keepsPlain() && hasOnlyOwnKinds(cells) ? 0 : count;
        for (int row = (int) left.next(true, 0, count);
                row < count;
                row = (int) left.next(true, Math.min(row + 1L, count), count)) {
            if (row >= carefulUntil) {
                int first = row;
                row = readPlain(cells, left, out, row);
                carefulUntil = row == first ? row + (long) CAREFUL_ROWS : 0;
            }
            if (row == count || parse(cells, row, scratch, out, row) == Outcome.PARSED) {
                continue;
            }
            if (!nulls.isNull(cells, row)) {
                return false;
            }
            out.slice((long) row * width, width).zeroed();
            clear(valid, row, 1L << row);
            if (sweeps++ < MOST_SWEEPS) {
                clearAlike(cells, row, left, valid, out, width);
            }
        }
        return true;
    }

    /// Reads the cells that are spelled plainly, and returns the first other one.
    private int readPlain(Cells cells, Bitmap left, Buffer out, int from) {
        ParseLoop loop = ParseLoop.of(parser, Integer.BYTES);
        long[] row = {0};
        Apart.run(() ->
                row[0] = loop.run(parser, cells.starts(), cells.ends(), cells.text(), out, left, from, cells.count()));
        return (int) row[0];
    }

    /// Makes nulls of the later cells that are just like one that spells a null.
    private static void clearAlike(Cells cells, int model, Bitmap left, Bitmap valid, Buffer out, int width) {
        int length = cells.end(model) - cells.start(model);
        long mask = Bitmap.lowBits(length * (long) Byte.SIZE);
        long word = cells.text().longAt(cells.start(model)) & mask;
        for (int first = model & -Long.SIZE;
                length <= Long.BYTES && width <= Long.BYTES && first < cells.count();
                first += Long.SIZE) {
            long alike = 0;
            for (long rows = left.word(first, cells.count()); rows != 0; rows &= rows - 1) {
                int row = first + Long.numberOfTrailingZeros(rows);
                if (cells.end(row) - cells.start(row) == length
                        && (cells.text().longAt(cells.start(row)) & mask) == word) {
                    alike |= 1L << row;
                    out.set(row, width, 0);
                }
            }
            clear(left, first, alike);
            clear(valid, first, alike);
        }
    }

    /// Clears bits in the word that has `row`.
    private static void clear(Bitmap bitmap, int row, long bits) {
        Buffer words = requireNonNull(bitmap.buffer());
        words.setLong(row >> 6, words.getLong(row >> 6) & ~bits);
    }

    private Outcome parse(Cells cells, int row, Scratch scratch, Buffer out, int index) {
        Buffer text = cells.text();
        long from = Ascii.skipSpace(text, cells.start(row), cells.end(row));
        long to = Ascii.trimEnd(text, from, cells.end(row));
        if (from == to || ((cells.kind(row) & kinds) == 0 && !isNonFinite(cells, row))) {
            return Outcome.MALFORMED;
        }
        Outcome plain = spelling.keepsPlain() ? parser.parse(text, from, to, out, index) : Outcome.MALFORMED;
        int length = plain == Outcome.PARSED || to - from > Scratch.LONGEST
                ? 0
                : spelling.rewrite(text, from, to, scratch.text());
        return length <= 0 ? plain : parser.parse(scratch.text(), 0, length, out, index);
    }

    /// JSON has no such numbers, so they are written as strings.
    private boolean isNonFinite(Cells cells, int row) {
        int first = cells.text().getByte(cells.start(row));
        int second = cells.text().getByte(cells.start(row) + 1L);
        return type instanceof FloatType && (first == 'N' || first == 'I' || (first == '-' && second == 'I'));
    }
}
