package dev.sagitta.text.internal.csv;

import java.util.List;

/// Lines that may be only a title or notes, and the table below them. In doubt they are not, so that no row is lost.
record Preamble(List<Line> notes, Grid table) {
    private static final double LEAST_SHARE = 0.6;

    /// How many of the first lines are comments. `# x,y` above data is a header.
    static int comments(List<Line> lines) {
        int count = 0;
        while (count < lines.size() && lines.get(count).isComment(lines.getLast())) {
            count++;
        }
        if (count == 0 || count == lines.size()) {
            return 0;
        }
        Grid rest = new Grid(lines.subList(count, lines.size()));
        Line last = lines.get(count - 1);
        boolean isOneOfMany =
                last.count > 1 && lines.subList(0, count - 1).stream().anyMatch(line -> line.count == last.count);
        boolean fitsAsHeader = last.count == rest.first().count
                && !isOneOfMany
                && !rest.first().followsGap
                && (last.count == 1
                        ? rest.first().hasTyped()
                        : last.isSpaced() == rest.first().isSpaced() && !rest.hasWordOverValues());
        return fitsAsHeader ? count - 1 : count;
    }

    /// How many of the first lines are a title or export notes.
    static int notes(List<Line> lines) {
        for (int top = 1; top < lines.size(); top++) {
            if (new Preamble(lines.subList(0, top), new Grid(lines.subList(top, lines.size()))).isLikely()) {
                return top;
            }
        }
        return 0;
    }

    private boolean isLikely() {
        if (top().filled < 2 || !(isSetApart() || notes.stream().allMatch(this::isSlighter))) {
            return false;
        }
        boolean hasNames = !top().hasTyped() || table.hasYearsAsNames();
        return (hasNames ? isAboveNames() : isAboveValues()) && isTableSound() && !areNotesData();
    }

    private boolean isAboveNames() {
        if (top().hasTyped() || table.hasWordOverValues()) {
            // Only where each column shows the header may the notes be as wide as the table.
            return isSetApart()
                    ? notes.stream().allMatch(line -> isSlighter(line) || line.filledEnd < top().filledEnd)
                            || table.hasOnlyWordsOverValues()
                    : !mayBeHeader();
        }
        return !top().isSpaced()
                && (isSetApart()
                        ? notes.stream().allMatch(this::isSlighter) && !mayBeHeader()
                        : notes.stream().allMatch(this::isTitle)
                                && notes.size() <= table.lines().size());
    }

    /// With two cells, the values may be one column with decimal commas.
    private boolean isAboveValues() {
        return !top().isSpaced()
                && top().filled > 2
                && notes.stream().allMatch(line -> line.count == 1 && (isSetApart() || line.hasSeveralWords()));
    }

    /// Whether most lines are as wide as the first, and it has names for over half of the columns.
    private boolean isTableSound() {
        int filledWidth = table.filledWidth();
        long rows = table.fullLines().stream().filter(line -> line.filled > 1).count();
        return top().count >= filledWidth
                && 2 * top().filled > filledWidth
                && top().filledEnd <= table.width()
                && rows >= LEAST_SHARE * table.lines().size();
    }

    /// Notes start with a label, close their quotes, and do not go on as a table does.
    private boolean areNotesData() {
        return notes.stream().anyMatch(line -> line.broken || (line.filled > 1 && line.isTyped(0)))
                || (notes.size() > Grid.TYPED_LINES && new Grid(notes).hasWordOverValues());
    }

    /// Whether an empty line stands above the table, and not between all lines.
    private boolean isSetApart() {
        return top().followsGap && (table.lines().size() == 1 || !table.lines().get(1).followsGap);
    }

    /// Whether the line has fewer cells than the table, or leaves half empty. `,a` is pandas's header.
    private boolean isSlighter(Line line) {
        return line.count < top().filledEnd
                || isSentence(line)
                || (2 * line.filled + (line.isBlank(0) ? 1 : 0) <= top().filledEnd && !line.isTyped(0));
    }

    /// One cell. `name,` above two columns is more likely a header.
    private boolean isTitle(Line line) {
        return isSentence(line)
                || (line.filled == 1 && (line.count == 1 || top().filled > 2 || line.hasSeveralWords()));
    }

    /// Whether its separators are only punctuation.
    private boolean isSentence(Line line) {
        return line.count != top().count && line.isSpaced() && !top().isSpaced();
    }

    /// Whether the notes could be a header that lacks one name, as R writes it above named rows.
    private boolean mayBeHeader() {
        Line line = notes.getFirst();
        return notes.size() == 1
                && line.filled > 1
                && line.filled == top().count - 1
                && !isSentence(line)
                && !line.hasTyped();
    }

    private Line top() {
        return table.first();
    }
}
