package dev.sagitta.core.internal.data;

import dev.sagitta.type.UnionType;
import java.util.Arrays;
import java.util.List;

/// Finds the value of a union's row.
public final class Unions {
    private final ArrayData data;
    private final byte[] childByTypeId = new byte[256];

    public Unions(ArrayData data) {
        this.data = data;
        List<Integer> ids = ((UnionType) data.type().storage()).typeIds();
        Arrays.fill(childByTypeId, (byte) -1);
        for (int child = 0; child < ids.size(); child++) {
            childByTypeId[ids.get(child)] = (byte) child;
        }
    }

    public byte typeId(long row) {
        return data.buffer(0).getByte(data.offset() + row);
    }

    /// The child that holds the row's value, or -1 for a type id that the type lacks.
    public int child(long row) {
        return childByTypeId[typeId(row) & 0xFF];
    }

    /// Where the row's value is in that child as it is stored.
    public long position(long row) {
        long stored = data.offset() + row;
        return data.layout().kind() == Layout.Kind.DENSE_UNION ? data.buffer(1).getInt(stored) : stored;
    }
}
