package dev.sagitta.text.internal.csv;

import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.text.internal.infer.Node;
import dev.sagitta.text.internal.infer.Records;
import dev.sagitta.text.internal.infer.Rejects;
import dev.sagitta.text.internal.input.Block;
import dev.sagitta.text.internal.input.Fault;
import dev.sagitta.text.internal.values.Cells;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.Predicate;

/// The rows of a block that hold data, and their cells by column.
final class Rows implements Node {
    private final Block block;
    private final Dialect dialect;
    private final boolean guarded;
    private final Predicate<String> wanted;
    private final Tokenizer tokens;
    private final Buffer starts;
    private final Buffer ends;
    // For each row, the number of its first cell, and how many it has. A row of nulls has none.
    private final Buffer firsts;
    private final Buffer widths;
    // The columns are read one at a time, and so share this memory.
    private final Buffer cellStarts;
    private final Buffer cellEnds;
    private final Cutter cutter;
    private int count;
    private int emptyTail;
    private int narrowest = Integer.MAX_VALUE;

    private Rows(Block block, Dialect dialect, boolean guarded, Predicate<String> wanted) {
        this.block = block;
        this.dialect = dialect;
        this.guarded = guarded;
        this.wanted = wanted;
        this.tokens = new Tokenizer(block, dialect.separator());
        this.starts = perRow();
        this.ends = perRow();
        this.firsts = perRow();
        this.widths = perRow();
        this.cellStarts = perRow();
        this.cellEnds = perRow();
        this.cutter = new Cutter(block.text, tokens.ends(), firsts, widths, dialect.spaced());
    }

    static Records of(Block block, Dialect dialect, boolean guarded, Predicate<String> wanted, Rejects rejects) {
        Rows rows = new Rows(block, dialect, guarded, wanted);
        rows.choose(rejects);
        return new Records(rows, rows.tokens.consumed(), rows.emptyTail);
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public int kinds() {
        return Cells.OBJECT;
    }

    @Override
    public int position(int row) {
        return starts.getInt(row);
    }

    @Override
    public Cells cells() {
        return new Cells(block.text, starts, ends, count, Cells.ANY);
    }

    @Override
    public SequencedMap<String, Node> fields() {
        SequencedMap<String, Node> columns = new LinkedHashMap<>();
        for (int index = 0; index < dialect.names().size(); index++) {
            if (wanted.test(dialect.names().get(index))) {
                columns.put(dialect.names().get(index), new Column(index));
            }
        }
        return columns;
    }

    private Buffer perRow() {
        return block.scope.allocate(tokens.rows(), Integer.BYTES);
    }

    private void choose(Rejects rejects) {
        int width = dialect.names().size();
        boolean allSound = tokens.broken.isEmpty() && rejects.all().isEmpty();
        for (int row = 0; row < tokens.rows(); row++) {
            int first = tokens.firstCell(row);
            int cells = tokens.cellCount(row);
            int start = tokens.start(first);
            int end = tokens.end(first + cells - 1);
            if (allSound && cells == width && end - start >= width && block.text.getByte(start) != ' ') {
                add(start, end, first, cells);
            } else if (!tokens.isHalfOfLineEnd(row) && rejects.endOf(start) < 0) {
                judge(row, start, end, rejects);
            }
        }
    }

    private void judge(int row, int start, int end, Rejects rejects) {
        int width = dialect.names().size();
        int cells = tokens.cellCount(row);
        if (tokens.broken.get(row)) {
            String cause = "a quote is not closed, or text follows it; a quote inside quotes is written as two";
            rejects.add(start, end, new Fault(start, cause));
        } else if (cells == 1 && Ascii.skipSpace(block.text, start, end) == end) {
            if (width == 1) {
                add(start, end, tokens.firstCell(row), 0);
            }
        } else if (end - start == cells - 1) {
            add(start, end, tokens.firstCell(row), 0);
        } else if (cells >= dialect.named() && cells <= width) {
            add(start, end, tokens.firstCell(row), cells);
        } else {
            String cause = "the row has " + Previews.counted(cells, "cell") + ", not " + width
                    + "; check the options separator and skip-lines, or set bad-rows to skip such rows";
            rejects.add(
                    start, end, new Fault(cells > width ? tokens.start(tokens.firstCell(row) + width) : start, cause));
        }
    }

    private void add(int start, int end, int first, int cells) {
        starts.setInt(count, start);
        // An end of 0 would make it a null.
        ends.setInt(count, Math.max(end, 1));
        firsts.setInt(count, first);
        widths.setInt(count++, cells);
        narrowest = Math.min(narrowest, cells);
        emptyTail = cells == 0 ? emptyTail + 1 : 0;
    }

    private final class Column implements Node {
        private final int index;

        Column(int index) {
            this.index = index;
        }

        @Override
        public int count() {
            return count;
        }

        @Override
        public int kinds() {
            return count == 0 ? 0 : Cells.ANY;
        }

        @Override
        public int position(int row) {
            return index < widths.getInt(row) ? tokens.start(firsts.getInt(row) + index) : starts.getInt(row);
        }

        /// They are valid until those of another column are asked for.
        @Override
        public Cells cells() {
            Cells cells = new Cells(block.text, cellStarts, cellEnds, count, Cells.ANY);
            boolean apostrophes = cutter.cut(index, index < narrowest, cells);
            for (int row = 0; !tokens.odd.isEmpty() && row < count; row++) {
                int cell = firsts.getInt(row) + index;
                if (index < widths.getInt(row) && tokens.odd.get(cell)) {
                    Quoting.resolve(block, tokens.start(cell), tokens.end(cell), dialect.separator(), cells, row);
                    apostrophes |= block.text.getByte(cells.start(row)) == '\'';
                }
            }
            for (int row = 0; guarded && apostrophes && row < count; row++) {
                if (Formulas.isGuarded(block.text, cells.start(row), cells.end(row))) {
                    cells.set(row, cells.start(row) + 1, cells.end(row));
                }
            }
            return cells;
        }
    }
}
