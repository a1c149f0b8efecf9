package dev.sagitta.core.internal.data;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.ArrayList;
import java.util.List;

/// Rewrites the buffers of a view array so that they hold no byte that its rows do not use.
final class ViewCompaction {
    private final ArrayData data;
    private final Buffer views;
    private final Scope scope;

    private ViewCompaction(ArrayData data, Scope scope) {
        this.data = data;
        this.views = scope.allocate(data.length(), Views.WIDTH);
        this.scope = scope;
        data.rows(0).copyTo(0, views, 0, views.size());
        Bitmap valid = data.valid();
        for (long row = valid.next(false, 0, data.length());
                row < data.length();
                row = valid.next(false, row + 1, data.length())) {
            views.setLong(2 * row, 0);
            views.setLong(2 * row + 1, 0);
        }
    }

    /// New views, then their data buffers.
    static List<Buffer> buffers(ArrayData data, Scope scope) {
        long pointed = pointedBytes(data);
        if (pointed == 0 && data.nullCount() == 0) {
            return List.of(data.rows(0));
        }
        ViewCompaction compaction = new ViewCompaction(data, scope);
        return pointed <= Views.dataBytes(data) ? compaction.copyEach(pointed) : compaction.keepCovered();
    }

    /// The total length of the values that lie in data buffers.
    static long pointedBytes(ArrayData data) {
        Buffer views = data.rows(0);
        long total = 0;
        for (long row = 0; row < data.length(); row++) {
            int length = Views.length(views, row);
            total += length > Views.MAX_INLINE && data.isValid(row) ? length : 0;
        }
        return total;
    }

    private List<Buffer> copyEach(long pointed) {
        Buffer[] sources = data.buffers().toArray(Buffer[]::new);
        Buffer all = scope.allocate(pointed);
        List<Buffer> buffers = new ArrayList<>(List.of(views));
        long start = 0;
        long at = 0;
        for (long row = 0; row < data.length(); row++) {
            int length = Views.length(views, row);
            if (length > Views.MAX_INLINE) {
                if (at - start + length > Integer.MAX_VALUE) {
                    buffers.add(all.slice(start, at - start));
                    start = at;
                }
                sources[1 + Views.bufferIndex(views, row)].copyTo(Views.position(views, row), all, at, length);
                views.setLong(2 * row + 1, Views.pointer(buffers.size() - 1, at - start));
                at += length;
            }
        }
        if (at > start) {
            buffers.add(all.from(start));
        }
        return buffers;
    }

    /// Values overlap, so copying each would take more room than the buffers do.
    private List<Buffer> keepCovered() {
        List<Coverage> covered = data.buffers().stream()
                .skip(1)
                .map(buffer -> new Coverage(buffer, scope))
                .toList();
        for (long row = 0; row < data.length(); row++) {
            if (Views.length(views, row) > Views.MAX_INLINE) {
                covered.get(Views.bufferIndex(views, row)).mark(Views.position(views, row), Views.length(views, row));
            }
        }
        List<Buffer> buffers = new ArrayList<>(List.of(views));
        covered.forEach(coverage -> buffers.add(coverage.pack(scope)));
        for (long row = 0; row < data.length(); row++) {
            if (Views.length(views, row) > Views.MAX_INLINE) {
                int index = Views.bufferIndex(views, row);
                views.setLong(
                        2 * row + 1, Views.pointer(index, covered.get(index).markedBefore(Views.position(views, row))));
            }
        }
        return buffers;
    }

    /// One bit for each byte of a data buffer.
    private static final class Coverage {
        private final Buffer bytes;
        private final Buffer marks;
        private final Buffer markedBeforeWord;

        Coverage(Buffer bytes, Scope scope) {
            this.bytes = bytes;
            this.marks = scope.allocateBits(bytes.size()).zeroed();
            this.markedBeforeWord = scope.allocate(marks.size());
        }

        void mark(long from, long length) {
            for (long at = from, end = from + length; at < end; at = (at | 63) + 1) {
                marks.setLong(at >>> 6, marks.getLong(at >>> 6) | Bitmap.lowBits(end - at) << at);
            }
        }

        Buffer pack(Scope scope) {
            long marked = 0;
            for (long word = 0; word < marks.size() / Long.BYTES; word++) {
                markedBeforeWord.setLong(word, marked);
                marked += Long.bitCount(marks.getLong(word));
            }
            if (marked == bytes.size()) {
                return bytes;
            }
            Buffer packed = scope.allocate(marked);
            Bitmap bitmap = new Bitmap(marks, 0);
            for (long from = bitmap.next(true, 0, bytes.size()), end;
                    from < bytes.size();
                    from = bitmap.next(true, end, bytes.size())) {
                end = bitmap.next(false, from, bytes.size());
                bytes.copyTo(from, packed, markedBefore(from), end - from);
            }
            return packed;
        }

        long markedBefore(long position) {
            return markedBeforeWord.getLong(position >>> 6)
                    + Long.bitCount(marks.getLong(position >>> 6) & Bitmap.lowBits(position & 63));
        }
    }
}
