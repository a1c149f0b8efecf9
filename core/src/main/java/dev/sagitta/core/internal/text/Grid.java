package dev.sagitta.core.internal.text;

import dev.sagitta.type.Field;
import java.util.List;

/// Lines cells up under the names and types of their columns.
///
/// ```text
///    id | name
/// int64 | string
/// ------+-------
///     1 | Ada
/// ```
public final class Grid {
    /// Enough for a UUID, a timestamp or a decimal128. A wider cell does not widen its column, but pushes the next.
    public static final int WIDEST_COLUMN = 40;

    static final int SEPARATOR_WIDTH = 3;

    private final Cells header;
    private final int[] widths;
    private final boolean[] onTheRight;

    /// Names are cut to `greatestWidth`.
    public Grid(List<Field> fields, int greatestWidth) {
        header = new Cells(2, fields.size(), greatestWidth);
        widths = new int[fields.size()];
        onTheRight = new boolean[fields.size()];
        for (int column = 0; column < widths.length; column++) {
            header.add(Escapes.cell(fields.get(column).name()));
            onTheRight[column] = ValueFormats.isNumeric(fields.get(column).type());
        }
        for (Field field : fields) {
            header.add(Widths.cut(Escapes.visible(field.type().toString()), WIDEST_COLUMN));
        }
        for (int column = 0; column < widths.length; column++) {
            widths[column] = header.widest(column);
        }
    }

    /// Widens the columns for these cells.
    public void fit(Cells cells) {
        for (int column = 0; column < widths.length; column++) {
            widths[column] = Math.max(widths[column], Math.min(cells.widest(column), WIDEST_COLUMN));
        }
    }

    public Text header() {
        Text out = lines(header);
        for (int column = 0; column < widths.length; column++) {
            out.repeat('-', widths[column]);
            out.append(column + 1 < widths.length ? "-+-" : "\n");
        }
        return out;
    }

    public Text lines(Cells cells) {
        Text out = new Text((int) Math.min(cells.text().size() + 8L * cells.count(), 1 << 30));
        int last = widths.length - 1;
        for (int first = 0; first < cells.count(); first += widths.length) {
            for (int column = 0; column <= last; column++) {
                int cell = first + column;
                int padding = widths[column] - cells.width(cell);
                out.repeat(' ', onTheRight[column] ? padding : 0);
                out.append(cells.text(), cells.start(cell), cells.start(cell + 1));
                if (column < last) {
                    out.repeat(' ', onTheRight[column] ? 0 : padding);
                    out.append(' ').append('|').append(' ');
                }
            }
            out.append('\n');
        }
        return out;
    }

    int width(int column) {
        return widths[column];
    }
}
