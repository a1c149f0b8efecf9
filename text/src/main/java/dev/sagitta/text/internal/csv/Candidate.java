package dev.sagitta.text.internal.csv;

import dev.sagitta.text.internal.input.Block;
import dev.sagitta.text.internal.input.Marks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// The start of a file as one separator cuts it, and where its table then starts.
final class Candidate {
    private static final int MOST_LINES = 256;
    private static final int TYPED_LINES = 8;
    private static final double LEAST_SHARE = 0.6;

    final byte separator;
    /// Those that are not empty.
    final List<Line> lines = new ArrayList<>();
    /// The most common number of cells, if that is more than one.
    final int width;
    /// How many of those some row fills.
    final int filledWidth;
    /// The first line of the table.
    final int top;

    /// @param titles whether lines above the table may be anything but comments
    /// @param comments whether they may be comments
    Candidate(Block block, byte separator, boolean titles, boolean comments) {
        this.separator = separator;
        Tokenizer tokens = new Tokenizer(block, separator);
        Map<Integer, Integer> counts = new TreeMap<>();
        for (int row = 0; row < tokens.rows() && lines.size() < MOST_LINES; row++) {
            Line line = new Line(block, tokens, separator, row);
            if (line.filled > 0) {
                lines.add(line);
                counts.merge(line.count, line.count > 1 ? 1 : 0, Integer::sum);
            }
        }
        width = counts.entrySet().stream()
                .reduce((best, next) -> next.getValue() >= best.getValue() ? next : best)
                .map(Map.Entry::getKey)
                .orElse(1);
        filledWidth = lines.stream()
                .filter(line -> line.count == width)
                .mapToInt(line -> line.filledEnd)
                .max()
                .orElse(1);
        int first = 0;
        while (comments && first + 1 < lines.size() && isOnlyComment(first)) {
            first++;
        }
        top = titles && width > 1 ? belowTitles(first, block.marks()) : first;
    }

    /// How well the separator explains the lines, or 0 if it does not.
    int score() {
        if (lines.isEmpty() || lines.get(top).count == 1) {
            return 0;
        }
        List<Line> table = lines.subList(top, lines.size());
        // A wrong separator leaves numbers stuck to their neighbours.
        long typed = table.reversed().stream()
                .limit(TYPED_LINES)
                .filter(line -> isFull(line) && line.hasTyped())
                .count();
        return 1 + (int) (table.stream().filter(this::isFull).count() + typed);
    }

    /// Whether a line has the table's cells, but for trailing separators.
    private boolean isFull(Line line) {
        return line.count > 1 && line.count >= filledWidth && line.filledEnd <= width;
    }

    /// `# x,y` above numbers is a header.
    private boolean isOnlyComment(int index) {
        Line line = lines.get(index);
        Line next = lines.get(index + 1);
        return line.isComment()
                && (line.count == 1
                        ? width > 1 || line.value(0, false).startsWith("# ")
                        : !isFull(line) || next.isComment() || next.looksLikeNames());
    }

    /// Whether a line leaves half its cells empty, as a title in a spreadsheet does. `,a` is pandas's header.
    private boolean isSparse(Line line) {
        return 2 * line.filled + (line.isBlank(0) ? 1 : 0) <= filledWidth && !line.isTyped(0);
    }

    private int belowTitles(int first, Marks marks) {
        int header = first;
        while (header < lines.size() && (!isFull(lines.get(header)) || isSparse(lines.get(header)))) {
            header++;
        }
        if (header == first || header == lines.size()) {
            return first;
        }
        List<Line> table = lines.subList(header, lines.size());
        List<Line> above = lines.subList(first, header);
        Line names = table.getFirst();
        boolean sparse = above.stream().allMatch(this::isSparse);
        boolean phrases = sparse
                && above.stream()
                        .allMatch(
                                line -> line.filled == 1 && line.value(0, false).contains(" "));
        boolean apart = marks.lines(above.getLast().end, names.start) > 1;
        boolean overValues = table.stream().skip(1).limit(TYPED_LINES).anyMatch(Line::hasTyped);
        // Words over numbers are a header. With text alone, what is above must look like a title.
        boolean titled = names.looksLikeNames()
                ? (overValues && above.stream().allMatch(line -> line.count < width || isSparse(line)))
                        || apart
                        || (sparse && (phrases || filledWidth > 2))
                : phrases && above.stream().allMatch(line -> line.count == 1) && filledWidth > 2;
        boolean solid = table.stream().filter(this::isFull).count() >= LEAST_SHARE * table.size()
                && (table.size() > 1 || apart || filledWidth > 2);
        return titled && solid ? header : first;
    }
}
