package dev.sagitta.ipc.internal.read;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Trim;
import dev.sagitta.core.internal.data.Unions;
import dev.sagitta.core.internal.data.Views;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/// Reads some rows of an uncompressed batch from a file, fetching only the bytes that they use.
///
/// Offsets are untrusted here, so each range is checked against its buffer or child before it is fetched, and the
/// result still has to be validated. Each buffer is a fresh copy, so offsets are moved in place.
final class RowRanges {
    private final Body body;
    private final AtomicLong fetched = new AtomicLong();
    private final Map<Node, NullTally> tallies = Collections.synchronizedMap(new IdentityHashMap<>());

    /// The nulls among the first `rows` rows of an array.
    private record NullTally(long rows, long nulls) {}

    RowRanges(Body body) {
        this.body = body;
    }

    /// The bytes read so far.
    long fetched() {
        return fetched.get();
    }

    ArrayData read(Node node, long from, long count, Scope scope) {
        if (from < 0 || count < 0 || node.length() < 0 || count > node.length() - from) {
            throw new InvalidDataException(count + " values from " + from + " are needed of \""
                    + node.wire().field().name() + "\", which has " + node.length());
        }
        Range range = new Range(node, from, count, scope);
        range.readParts();
        return new ArrayData(
                node.wire().type(),
                count,
                0,
                ArrayData.UNKNOWN_NULL_COUNT,
                node.nullCount() == 0 ? null : range.validity(),
                range.buffers,
                range.children,
                body.dictionary(node));
    }

    /// The least stretch that covers some ranges.
    private static final class Span {
        long start = Long.MAX_VALUE;
        long end;

        void cover(long from, long length) {
            if (from < 0 || length < 0 || from + length < 0) {
                throw new InvalidDataException("a range of " + length + " from " + from + " is impossible");
            }
            start = Math.min(start, from);
            end = Math.max(end, from + length);
        }

        long start() {
            return Math.min(start, end);
        }

        long length() {
            return end - start();
        }
    }

    private final class Range {
        final List<Buffer> buffers = new ArrayList<>();
        final List<ArrayData> children = new ArrayList<>();
        private final Node node;
        private final long from;
        private final long count;
        private final int width;
        private final Scope scope;

        Range(Node node, long from, long count, Scope scope) {
            this.node = node;
            this.from = from;
            this.count = count;
            this.width = node.layout().width();
            this.scope = scope;
        }

        void readParts() {
            switch (node.layout().kind()) {
                case NULL -> {}
                case BITS -> buffers.add(bits(node.firstBuffer()));
                case FIXED -> slot(0);
                case BINARY -> {
                    Span bytes = offsets();
                    buffers.add(fetch(node.firstBuffer() + 1, bytes.start(), bytes.length()));
                }
                case VIEW -> views();
                case LIST -> child(0, offsets());
                case LIST_VIEW -> listViews();
                case FIXED_LIST -> child(0, times(from, width), times(count, width));
                case STRUCT -> fields();
                case SPARSE_UNION -> {
                    slot(0);
                    fields();
                }
                case DENSE_UNION -> denseUnion();
                case RUN_END -> runs();
            }
        }

        /// Also checks the stated null count, once ranges that follow on have covered the array.
        Buffer validity() {
            Buffer bits = bits(node.validityBuffer());
            NullTally before = tallies.getOrDefault(node, new NullTally(0, 0));
            if (before.rows == from && node.nullCount() != ArrayData.UNKNOWN_NULL_COUNT) {
                long nulls = before.nulls + count - new Bitmap(bits, 0).count(0, count);
                tallies.put(node, new NullTally(from + count, nulls));
                if (from + count == node.length() && nulls != node.nullCount()) {
                    throw new InvalidDataException(
                            "the null count is " + node.nullCount() + ", but the validity bitmap marks " + nulls);
                }
            }
            return bits;
        }

        private Buffer bits(int buffer) {
            long skipped = from % Byte.SIZE;
            Buffer bytes = fetch(buffer, from / Byte.SIZE, Math.ceilDiv(skipped + count, Byte.SIZE));
            return skipped == 0 ? bytes : new Bitmap(bytes, skipped).copy(count, scope);
        }

        private Buffer slot(int index) {
            Layout.Slot slot = node.layout().slots().get(index);
            long start = count == 0 ? 0 : times(from, slot.width());
            buffers.add(
                    body.inNativeOrder(fetch(node.firstBuffer() + index, start, slot.bytesFor(count)), slot, scope));
            return buffers.getLast();
        }

        private Span offsets() {
            Buffer offsets = slot(0);
            Span span = new Span();
            if (count > 0) {
                long first = offsets.getSigned(0, width);
                span.cover(first, offsets.getSigned(count, width) - first);
                Trim.rebase(offsets, width, first, offsets);
            }
            return span;
        }

        private void views() {
            Buffer views = slot(0);
            Bitmap valid = node.nullCount() == 0 ? Bitmap.ALL_SET : new Bitmap(bits(node.validityBuffer()), 0);
            Span[] spans = spans(node.bufferCount() - 1);
            for (long row = 0; row < count; row++) {
                if (pointsAtData(views, row, valid, spans)) {
                    spans[Views.bufferIndex(views, row)].cover(Views.position(views, row), Views.length(views, row));
                }
            }
            for (long row = 0; row < count; row++) {
                if (pointsAtData(views, row, valid, spans)) {
                    int index = Views.bufferIndex(views, row);
                    views.setLong(2 * row + 1, Views.pointer(index, Views.position(views, row) - spans[index].start));
                }
            }
            for (int index = 0; index < spans.length; index++) {
                buffers.add(fetch(node.firstBuffer() + 1 + index, spans[index].start(), spans[index].length()));
            }
        }

        private void listViews() {
            Buffer starts = slot(0);
            Buffer sizes = slot(1);
            Span span = new Span();
            for (long row = 0; row < count; row++) {
                if (sizes.getSigned(row, width) != 0) {
                    span.cover(starts.getSigned(row, width), sizes.getSigned(row, width));
                }
            }
            for (long row = 0; row < count; row++) {
                starts.set(
                        row, width, sizes.getSigned(row, width) == 0 ? 0 : starts.getSigned(row, width) - span.start);
            }
            child(0, span);
        }

        private void denseUnion() {
            Unions union = new Unions(ArrayData.of(node.wire().type(), count, null, slot(0), slot(1)));
            Span[] spans = spans(node.children().size());
            for (long row = 0; row < count; row++) {
                if (union.child(row) >= 0) {
                    spans[union.child(row)].cover(union.position(row), 1);
                }
            }
            for (long row = 0; row < count; row++) {
                if (union.child(row) >= 0) {
                    buffers.getLast().setInt(row, (int) (union.position(row) - spans[union.child(row)].start));
                }
            }
            for (int index = 0; index < spans.length; index++) {
                child(index, spans[index]);
            }
        }

        private void runs() {
            long first = count == 0 ? 0 : runOf(from);
            long runs = count == 0 ? 0 : runOf(from + count - 1) + 1 - first;
            child(0, first, runs);
            child(1, first, runs);
            ArrayData ends = children.getFirst();
            Buffer values = ends.buffer(0);
            for (long run = 0; run < runs; run++) {
                long end = values.getSigned(run, ends.layout().width());
                values.set(run, ends.layout().width(), Math.max(end, from) - from);
            }
        }

        private long runOf(long row) {
            Node ends = node.children().getFirst();
            long low = 0;
            for (long high = ends.length(); low < high; ) {
                long middle = (low + high) >>> 1;
                if (read(ends, middle, 1, scope)
                                .buffer(0)
                                .getSigned(0, ends.layout().width())
                        <= row) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low;
        }

        private void fields() {
            for (int index = 0; index < node.children().size(); index++) {
                child(index, from, count);
            }
        }

        private void child(int index, Span span) {
            child(index, span.start(), span.length());
        }

        private void child(int index, long start, long length) {
            children.add(read(node.children().get(index), start, length, scope));
        }

        private Buffer fetch(int buffer, long start, long length) {
            fetched.addAndGet(length);
            return body.part(buffer, start, length, scope);
        }
    }

    private static boolean pointsAtData(Buffer views, long row, Bitmap valid, Span[] spans) {
        return Views.length(views, row) > Views.MAX_INLINE
                && valid.get(row)
                && Integer.compareUnsigned(Views.bufferIndex(views, row), spans.length) < 0;
    }

    private static Span[] spans(int count) {
        return Stream.generate(Span::new).limit(count).toArray(Span[]::new);
    }

    /// A product that overflows is past every buffer and child.
    private static long times(long count, int width) {
        return width != 0 && count > Long.MAX_VALUE / width ? Long.MAX_VALUE : count * width;
    }
}
