package dev.sagitta.text.internal.infer;

import dev.sagitta.text.internal.values.Cells;
import dev.sagitta.text.internal.values.Form;
import dev.sagitta.text.internal.values.NullWords;
import dev.sagitta.text.internal.values.Scratch;
import java.util.function.IntUnaryOperator;

/// How many cells of a column of text are of one other kind, and how many are not.
///
/// @param example the first that is not, and `line` where it is
/// @param file words that follow the line, if there are several files
public record Tally(long fitting, long others, String example, long line, String file) {
    public static final Tally NONE = new Tally(0, 0, "", 0, "");

    /// With more that are not, the column is plainly text.
    static final int MOST_OTHERS = 100;

    /// It stops counting past [#MOST_OTHERS].
    static Tally of(Form form, Cells cells, NullWords nulls, Scratch scratch, IntUnaryOperator lineOfRow) {
        long fitting = 0;
        long others = 0;
        int first = -1;
        for (int row = 0; row < cells.count() && others <= MOST_OTHERS; row++) {
            if (cells.isNull(row) || nulls.isNull(cells, row)) {
                continue;
            }
            if (form.takes(cells, row, scratch)) {
                fitting++;
            } else if (others++ == 0) {
                first = row;
            }
        }
        return first < 0
                ? new Tally(fitting, 0, "", 0, "")
                : new Tally(fitting, others, cells.excerpt(first), lineOfRow.applyAsInt(first), "");
    }

    /// With that of later cells, whose lines count from `firstLine`.
    public Tally plus(Tally later, long firstLine, String laterFile) {
        return new Tally(
                fitting + later.fitting,
                others + later.others,
                others > 0 ? example : later.example,
                others > 0 ? line : firstLine + later.line,
                others > 0 ? file : laterFile);
    }

    public boolean isMostlyFitting() {
        return others <= MOST_OTHERS && others < fitting;
    }
}
