package dev.sagitta.text.internal.csv;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Lines taken as a table, whose first may be its header.
record Grid(List<Line> lines) {
    /// So many rows tell what a column holds.
    static final int TYPED_LINES = 8;

    private static final int LEAST_COUNTED_NAMES = 3;

    Line first() {
        return lines.getFirst();
    }

    /// The most common number of cells, if that is more than one.
    int width() {
        Map<Integer, Integer> counts = new TreeMap<>();
        lines.forEach(line -> counts.merge(line.count, line.count > 1 ? 1 : 0, Integer::sum));
        return counts.entrySet().stream()
                .reduce((best, next) -> next.getValue() >= best.getValue() ? next : best)
                .map(Map.Entry::getKey)
                .orElse(1);
    }

    /// How many of those some row fills.
    int filledWidth() {
        int width = width();
        return lines.stream()
                .filter(line -> line.count == width)
                .mapToInt(line -> line.filledEnd)
                .max()
                .orElse(1);
    }

    /// Those that have the table's cells, but for trailing separators.
    List<Line> fullLines() {
        int width = width();
        int least = Math.max(2, filledWidth());
        return lines.stream()
                .filter(line -> line.count >= least && line.filledEnd <= width)
                .toList();
    }

    /// Whether the first line has a word above a column of numbers, dates or booleans.
    boolean hasWordOverValues() {
        return cells().anyMatch(this::isWordOverValues);
    }

    boolean hasOnlyWordsOverValues() {
        return cells().allMatch(this::isWordOverValues);
    }

    /// Whether the first line has a value like those below it, as a row of data does. Quotes may set a name apart.
    boolean hasValueOverLikeValues() {
        return cells().anyMatch(cell -> first().isTyped(cell)
                && (lines.size() == 1
                        ? !first().isQuoted(cell)
                        : below().anyMatch(line -> line.kind(cell) == first().kind(cell)
                                && (line.isQuoted(cell) || !first().isQuoted(cell)))));
    }

    /// Whether its numbers are all years, and those below are not.
    boolean hasYearsAsNames() {
        return first().hasTyped()
                && typedCells().allMatch(first()::isYear)
                && below().anyMatch(line -> typedCells().anyMatch(cell -> line.isTyped(cell) && !line.isYear(cell)));
    }

    /// Whether it has `0,1,2` or `,0`, as pandas writes for columns without names.
    boolean hasCountedNames() {
        Line top = first();
        int from = top.isBlank(0) ? 1 : 0;
        return (from == 1 || top.count >= LEAST_COUNTED_NAMES)
                && IntStream.range(from, top.count)
                        .allMatch(cell -> top.value(cell, false).equals("" + (cell - from)));
    }

    private boolean isWordOverValues(int cell) {
        return first().kind(cell) == Line.Kind.TEXT
                && below().noneMatch(line -> line.kind(cell) == Line.Kind.TEXT)
                && below().anyMatch(line -> line.isTyped(cell));
    }

    private IntStream cells() {
        return IntStream.range(0, first().filledEnd);
    }

    private IntStream typedCells() {
        return cells().filter(first()::isTyped);
    }

    private Stream<Line> below() {
        return lines.subList(1, Math.min(lines.size(), 1 + TYPED_LINES)).stream();
    }
}
