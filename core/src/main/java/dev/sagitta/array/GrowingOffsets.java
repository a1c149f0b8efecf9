package dev.sagitta.array;

import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.GrowingBuffer;

/// The offsets of a builder's rows, from 0: one more than there are rows.
final class GrowingOffsets {
    private final GrowingBuffer offsets;
    private final Layout layout;

    GrowingOffsets(GrowingBuffer offsets, Layout layout) {
        this.offsets = offsets;
        this.layout = layout;
    }

    /// Ends the next row at `end`.
    void append(long end) {
        start();
        offsets.append(layout.checkOffset(end), layout.width());
    }

    /// Where the first `rows` rows end.
    long end(long rows) {
        return rows == 0 ? 0 : offsets.get(rows, layout.width());
    }

    void truncate(long rows) {
        offsets.truncate((rows + 1) * layout.width());
    }

    /// Writes the first offset if it is not there yet.
    void start() {
        if (offsets.size() == 0) {
            offsets.append(0, layout.width());
        }
    }
}
