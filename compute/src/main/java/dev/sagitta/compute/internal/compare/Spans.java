package dev.sagitta.compute.internal.compare;

import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Views;
import dev.sagitta.core.internal.loop.Width;
import dev.sagitta.core.internal.memory.Buffer;

/// Finds each row's bytes without making an object for it. A loop holds its kind of spans as a constant.
sealed interface Spans {
    static Spans of(Layout layout) {
        return switch (layout.kind()) {
            case BINARY -> new Offsets(Width.of(layout.width()));
            case VIEW -> new Viewed();
            default -> new Fixed(layout.width());
        };
    }

    long size(Rows rows, long row);

    /// Where the row starts in its buffer.
    long start(Rows rows, long row);

    default Buffer buffer(Rows rows, long row) {
        return rows.data();
    }

    /// A word that starts with the row's first bytes, and goes on with anything. Safe under a null too.
    long head(Rows rows, long row);

    record Fixed(int width) implements Spans {
        @Override
        public long size(Rows rows, long row) {
            return width;
        }

        @Override
        public long start(Rows rows, long row) {
            return row * width;
        }

        @Override
        public long head(Rows rows, long row) {
            return rows.data().paddedLongAt(row * width);
        }
    }

    record Offsets(Width width) implements Spans {
        @Override
        public long size(Rows rows, long row) {
            return start(rows, row + 1) - start(rows, row);
        }

        @Override
        public long start(Rows rows, long row) {
            return width.get(rows.slots(), row);
        }

        @Override
        public long head(Rows rows, long row) {
            return rows.data().paddedLongAt(start(rows, row));
        }
    }

    record Viewed() implements Spans {
        @Override
        public long size(Rows rows, long row) {
            return Views.length(rows.slots(), row);
        }

        @Override
        public long start(Rows rows, long row) {
            long position = Views.position(rows.slots(), row);
            return size(rows, row) > Views.MAX_INLINE ? position : row * Views.WIDTH + Integer.BYTES;
        }

        @Override
        public Buffer buffer(Rows rows, long row) {
            return size(rows, row) > Views.MAX_INLINE
                    ? rows.buffers().get(1 + Views.bufferIndex(rows.slots(), row))
                    : rows.data();
        }

        /// Only the four bytes that the view itself holds.
        @Override
        public long head(Rows rows, long row) {
            return rows.slots().getInt(4 * row + 1);
        }
    }
}
