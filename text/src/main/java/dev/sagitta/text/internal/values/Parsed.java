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
            int count = cells.count();
            int width = Layout.of(stored).width();
            Bitmap valid = cells.valid(attempt);
            Buffer bits = requireNonNull(valid.buffer());
            Buffer out = attempt.allocate(count, width);
            if (valid.count(0, count) < count) {
                out.zeroed();
            }
            Scratch scratch = Scratch.in(attempt);
            Bitmap left =
                    (cells.kinds() & ~kinds) == 0 ? Shortcut.read(cells, stored, spelling, valid, out, attempt) : valid;
            for (int row = next(cells, left, out, 0); row < count; row = next(cells, left, out, row + 1)) {
                if (parse(cells, row, scratch, out, row) == Outcome.PARSED) {
                    continue;
                }
                if (!nulls.isNull(cells, row)) {
                    return null;
                }
                out.slice((long) row * width, width).zeroed();
                bits.setLong(row >> 6, bits.getLong(row >> 6) & ~(1L << row));
            }
            ArrayData values = cells.array(stored, valid, List.of(out), List.of(), attempt);
            return scope.hold(
                    stored.equals(type)
                            ? values
                            : Casts.apply(Chunks.of(values), type, true, attempt)
                                    .get(0));
        }
    }

    /// Reads the cells that are spelled plainly, and returns the first other one that is not null.
    private int next(Cells cells, Bitmap valid, Buffer out, int from) {
        int first = (int) valid.next(true, from, cells.count());
        if (first == cells.count() || !spelling.keepsPlain() || (cells.kinds() & ~kinds) != 0) {
            return first;
        }
        ParseLoop loop = ParseLoop.of(parser, Integer.BYTES);
        long[] row = {0};
        Apart.run(() -> row[0] =
                loop.run(parser, cells.starts(), cells.ends(), cells.text(), out, valid, first, cells.count()));
        return (int) row[0];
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
