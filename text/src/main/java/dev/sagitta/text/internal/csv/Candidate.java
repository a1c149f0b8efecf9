package dev.sagitta.text.internal.csv;

import dev.sagitta.text.internal.input.Block;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/// The start of a file as one separator cuts it.
///
/// @param above the lines that are skipped, but for empty ones
record Candidate(byte separator, List<Line> above, Grid table) {
    /// The best comes last. A separator with a space after it may be only punctuation.
    static final Comparator<Candidate> BY_FIT = Comparator.comparingInt(Candidate::score)
            .thenComparing(candidate -> !candidate.table.first().isSpaced())
            .thenComparingInt(candidate -> -candidate.above.size());

    static final int MOST_LINES = 1000;

    /// @param titles whether lines above the table may be anything but comments
    /// @param comments whether they may be comments
    static Candidate of(Block block, byte separator, boolean titles, boolean comments) {
        Tokenizer tokens = new Tokenizer(block, separator);
        List<Line> lines = new ArrayList<>();
        boolean gap = false;
        for (int row = 0; row < tokens.rows() && lines.size() < MOST_LINES; row++) {
            if (!tokens.isHalfOfLineEnd(row)) {
                Line line = new Line(block, tokens, separator, row, gap);
                gap = line.filled == 0;
                if (!gap) {
                    lines.add(line);
                }
            }
        }
        int top = comments ? Preamble.comments(lines) : 0;
        top += titles ? Preamble.notes(lines.subList(top, lines.size())) : 0;
        return new Candidate(separator, lines.subList(0, top), new Grid(lines.subList(top, lines.size())));
    }

    boolean hasColumns() {
        return !table.lines().isEmpty() && (table.first().broken ? table.width() : table.first().count) > 1;
    }

    /// Whether every line is a row, so that none need be taken for a title.
    boolean explainsAll() {
        return above.isEmpty()
                && hasColumns()
                && !table.first().isSpaced()
                && table.fullLines().size() == table.lines().size();
    }

    /// How well the separator explains the lines. A wrong one leaves numbers stuck to their neighbours.
    private int score() {
        List<Line> full = table.fullLines();
        return full.size()
                + (int) full.reversed().stream()
                        .limit(Grid.TYPED_LINES)
                        .filter(Line::hasTyped)
                        .count();
    }
}
