package dev.sagitta.cli;

import dev.sagitta.core.internal.text.Widths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/// Lines words up under headings.
final class TextTable {
    private final List<List<String>> rows = new ArrayList<>();
    private final int firstNumber;
    private final int endOfNumbers;

    /// The columns in this range hold numbers, which stand on the right.
    TextTable(List<String> headings, int firstNumber, int endOfNumbers) {
        this.firstNumber = firstNumber;
        this.endOfNumbers = endOfNumbers;
        rows.add(headings);
    }

    /// The cells must be safe for a terminal.
    void add(String... cells) {
        rows.add(List.of(cells));
    }

    /// An empty line and the table, or nothing if it has no rows.
    List<String> lines() {
        if (rows.size() == 1) {
            return List.of();
        }
        int[] widths = new int[rows.getFirst().size()];
        for (List<String> row : rows) {
            Arrays.setAll(widths, column -> Math.max(widths[column], Widths.of(row.get(column))));
        }
        List<String> lines = new ArrayList<>(List.of(""));
        for (List<String> row : rows) {
            StringJoiner line = new StringJoiner("  ");
            for (int column = 0; column < widths.length; column++) {
                String cell = row.get(column);
                String padding = " ".repeat(widths[column] - Widths.of(cell));
                line.add(column >= firstNumber && column < endOfNumbers ? padding + cell : cell + padding);
            }
            lines.add(line.toString().stripTrailing());
        }
        return lines;
    }
}
