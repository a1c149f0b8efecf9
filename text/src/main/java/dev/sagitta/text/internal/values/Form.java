package dev.sagitta.text.internal.values;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import org.jspecify.annotations.Nullable;

/// One way to read a column: as a type, from a spelling of it.
public interface Form {
    DataType type();

    /// Whether it can read one cell that is not null.
    boolean takes(Cells cells, int row, Scratch scratch);

    /// All the cells, of which there is at least one; or null if it cannot read them all.
    @Nullable
    ArrayData read(Cells cells, Scope scope);

    /// Why it cannot read a cell, as words that follow the cell.
    default String explain(Cells cells, int row, Scratch scratch) {
        return "is not " + type();
    }

    /// The first row from `from` on that it cannot read, or else the count.
    default int firstMisfit(Cells cells, int from, Scratch scratch) {
        int row = from;
        while (row < cells.count() && (cells.isNull(row) || takes(cells, row, scratch))) {
            row++;
        }
        return row;
    }

    /// Takes only nulls, or with `words` their spellings too. It keeps those as text: `NA` alone may be Namibia.
    record Nothing(@Nullable NullWords words) implements Form {
        @Override
        public DataType type() {
            return words == null ? Types.nulls() : Types.string();
        }

        @Override
        public boolean takes(Cells cells, int row, Scratch scratch) {
            return words != null && words.isNull(cells, row);
        }

        @Override
        public @Nullable ArrayData read(Cells cells, Scope scope) {
            for (int row = 0; row < cells.count(); row++) {
                if (!cells.isNull(row) && (words == null || !words.isNull(cells, row))) {
                    return null;
                }
            }
            return words == null ? Gather.nulls(type(), cells.count(), scope) : cells.strings(type(), scope);
        }
    }

    /// Takes everything, as text.
    record Verbatim() implements Form {
        @Override
        public DataType type() {
            return Types.string();
        }

        @Override
        public boolean takes(Cells cells, int row, Scratch scratch) {
            return true;
        }

        @Override
        public ArrayData read(Cells cells, Scope scope) {
            return cells.strings(type(), scope);
        }
    }

    /// Takes what `test` does, but keeps it as text, because it can also be read in another way.
    ///
    /// @param doubt what it is, and which option settles it
    record Doubtful(Form test, String doubt) implements Form {
        @Override
        public DataType type() {
            return Types.string();
        }

        @Override
        public boolean takes(Cells cells, int row, Scratch scratch) {
            return test.takes(cells, row, scratch);
        }

        @Override
        public @Nullable ArrayData read(Cells cells, Scope scope) {
            return firstMisfit(cells, 0, Scratch.in(scope)) < cells.count() ? null : cells.strings(type(), scope);
        }
    }
}
