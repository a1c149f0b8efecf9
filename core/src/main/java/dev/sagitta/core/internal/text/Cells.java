package dev.sagitta.core.internal.text;

/// Some rows of a table as text, before a [Grid] lines them up.
public final class Cells {
    /// As a greatest width: values are never cut.
    public static final int WHOLE = Integer.MAX_VALUE;

    // Generous: a family emoji takes 25 bytes for its two columns.
    private static final long BYTES_PER_COLUMN = 16;

    private final Text text;
    private final int[] ends;
    private final int[] widths;
    private final int[] widest;
    private final int[] greatestWidths;
    private int count;
    private int column;

    /// Takes for each column the width at which its values are cut.
    Cells(int rows, int... greatestWidths) {
        this.ends = new int[rows * greatestWidths.length];
        this.widths = new int[ends.length];
        this.widest = new int[greatestWidths.length];
        this.text = new Text(16 * ends.length);
        this.greatestWidths = greatestWidths;
    }

    /// Adds the next cell, row by row.
    public void add(ValueFormat format, long row) {
        int greatestWidth = greatestWidths[column];
        int size = text.size();
        int width = text.width();
        text.allow(greatestWidth * BYTES_PER_COLUMN);
        format.write(row, text);
        if (text.isFull() || text.width() - width > greatestWidth) {
            text.append(Widths.shortened(text.removeFrom(size, width), greatestWidth));
        }
        ends[count] = text.size();
        widths[count] = text.width() - width;
        widest[column] = Math.max(widest[column], widths[count++]);
        column = column + 1 == widest.length ? 0 : column + 1;
    }

    /// Adds the next cell from text that has no control characters.
    void add(String cell) {
        add((_, out) -> out.append(cell), 0);
    }

    public Text text() {
        return text;
    }

    int count() {
        return count;
    }

    int start(int cell) {
        return cell == 0 ? 0 : ends[cell - 1];
    }

    int width(int cell) {
        return widths[cell];
    }

    int widest(int column) {
        return widest[column];
    }
}
