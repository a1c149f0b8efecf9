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

    /// Up to eight bytes as a number that orders as they do, with zeros after the last.
    static long word(Buffer bytes, long from, long count) {
        // In two steps, as a shift by 64 would do nothing.
        return Long.reverseBytes(bytes.paddedLongAt(from)) & ~(-1L >>> (4 * count) >>> (4 * count));
    }

    long size(Rows rows, long row);

    /// Where the row starts in its buffer.
    long start(Rows rows, long row);

    default Buffer buffer(Rows rows, long row) {
        return rows.data();
    }

    /// The [#word] of the row's first bytes. Safe under a null too.
    long prefix(Rows rows, long row, int bytes);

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
        public long prefix(Rows rows, long row, int bytes) {
            return word(rows.data(), row * width, Math.min(bytes, width));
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
        public long prefix(Rows rows, long row, int bytes) {
            return word(rows.data(), start(rows, row), Math.min(bytes, size(rows, row)));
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

        /// Always four bytes, which the view itself holds.
        @Override
        public long prefix(Rows rows, long row, int bytes) {
            return (long) Integer.reverseBytes(rows.slots().getInt(4 * row + 1)) << Integer.SIZE;
        }
    }
}
