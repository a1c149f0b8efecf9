package dev.sagitta.query.internal.run;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import java.util.ArrayList;
import java.util.List;

/// Batches that a step keeps for later.
public final class HeldRows implements Piece {
    private final DataType type;
    private final List<ArrayData> batches = new ArrayList<>();
    private Scope scope = Scope.open();
    private long length;

    public HeldRows(DataType type) {
        this.type = type;
    }

    public void add(ArrayData rows) {
        if (rows.length() > 0) {
            batches.add(scope.hold(rows));
            length += rows.length();
        }
    }

    public long length() {
        return length;
    }

    /// Valid until the next [#close].
    public Chunks rows() {
        return new Chunks(type, batches);
    }

    /// Lets go of the rows. More may be added afterwards.
    @Override
    public void close() {
        scope.close();
        scope = Scope.open();
        batches.clear();
        length = 0;
    }
}
