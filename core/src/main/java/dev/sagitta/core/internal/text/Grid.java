package dev.sagitta.core.internal.text;

import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import java.util.Arrays;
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
    static final int SEPARATOR_WIDTH = 3;

    // Enough for a UUID or a timestamp.
    private static final int WIDEST_TEXT = 40;
    // Enough for a decimal256: a number that is cut hides its size.
    private static final int WIDEST_NUMBER = 80;

    private final Cells header;
    private final int[] widths;
    private final int[] greatestWidths;
    private final int[] cuts;
    private final boolean[] onTheRight;

    /// With `whole`, a value that is too wide for any column is not cut, but pushes the next to the right.
    public Grid(List<Field> fields, boolean whole) {
        widths = new int[fields.size()];
        greatestWidths = new int[widths.length];
        cuts = new int[widths.length];
        onTheRight = new boolean[widths.length];
        header = cells(2);
        for (int column = 0; column < widths.length; column++) {
            Field field = fields.get(column);
            greatestWidths[column] = greatestWidth(field.type());
            cuts[column] = whole ? Cells.WHOLE : greatestWidths[column];
            onTheRight[column] = ValueFormats.isNumeric(field.type());
            header.add(Escapes.cell(field.name()));
        }
        for (Field field : fields) {
            header.add(Widths.cut(Escapes.visible(field.type().toString()), WIDEST_TEXT));
        }
        Arrays.setAll(widths, header::widest);
    }

    /// The most columns that a value of this type gets where values are cut.
    public static int greatestWidth(DataType type) {
        return ValueFormats.isNumeric(type) ? WIDEST_NUMBER : WIDEST_TEXT;
    }

    /// Room for this many rows.
    public Cells cells(int rows) {
        return new Cells(rows, cuts);
    }

    /// Widens the columns for these cells.
    public void fit(Cells cells) {
        for (int column = 0; column < widths.length; column++) {
            widths[column] = Math.max(widths[column], Math.min(cells.widest(column), greatestWidths[column]));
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
                if (onTheRight[column]) {
                    out.repeat(' ', padding);
                }
                out.append(cells.text(), cells.start(cell), cells.start(cell + 1));
                if (column < last) {
                    out.repeat(' ', onTheRight[column] ? 1 : Math.max(padding, 0) + 1);
                    out.append('|').append(' ');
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
