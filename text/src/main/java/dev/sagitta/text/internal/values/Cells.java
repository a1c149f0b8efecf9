package dev.sagitta.text.internal.values;

import dev.sagitta.compute.internal.compare.Comparison;
import dev.sagitta.compute.internal.compare.Limits;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.text.internal.input.Block;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.util.List;

/// The values of one column in one block, as spans of its text. A span is inside its quotes, and a null ends at 0.
///
/// @param kinds the kinds of all the cells that are not null, as bits
public record Cells(Buffer text, Buffer starts, Buffer ends, int count, int kinds) {
    /// A cell of CSV, which may be anything.
    public static final int ANY = 1;

    public static final int STRING = 2;
    public static final int NUMBER = 4;
    public static final int BOOLEAN = 8;
    public static final int OBJECT = 16;
    public static final int LIST = 32;
    public static final int SCALARS = ANY | STRING | NUMBER | BOOLEAN;

    public int start(int row) {
        return starts.getInt(row);
    }

    public int end(int row) {
        return ends.getInt(row);
    }

    public boolean isNull(int row) {
        return end(row) == 0;
    }

    public void set(int row, int start, int end) {
        starts.setInt(row, start);
        ends.setInt(row, end);
    }

    boolean isQuoted(int row) {
        return start(row) > 0 && text.getByte(start(row) - 1L) == '"';
    }

    /// For a cell that is not null.
    public int kind(int row) {
        if (kinds == ANY) {
            return ANY;
        }
        if (isQuoted(row)) {
            return STRING;
        }
        return switch (text.getByte(start(row))) {
            case '{' -> OBJECT;
            case '[' -> LIST;
            case 't', 'f' -> BOOLEAN;
            default -> NUMBER;
        };
    }

    public Bitmap valid(Scope scope) {
        return Limits.where(ArrayData.of(Types.int32(), count, null, ends), Comparison.NOT_EQUAL, 0, scope);
    }

    /// The spans as strings, of which there must be at least one.
    public ArrayData strings(DataType type, Scope scope) {
        long bytes = (long) count * Integer.BYTES;
        List<Buffer> buffers = Selecting.spans(text, starts.slice(0, bytes), ends.slice(0, bytes), scope);
        return array(type, valid(scope), buffers, List.of(), scope);
    }

    public ArrayData array(DataType type, Bitmap valid, List<Buffer> buffers, List<ArrayData> children, Scope scope) {
        long nulls = count - valid.count(0, count);
        return new ArrayData(type, count, 0, nulls, valid.rebased(count, scope), buffers, children, null);
    }

    public String excerpt(int row) {
        return Block.excerpt(text, start(row), end(row));
    }
}
