package dev.sagitta.core.internal.data;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;

/// Copies ranges of rows from arrays of any one type into a new array that starts at offset 0.
///
/// Concatenation, the merging of dictionaries, and filter and take on nested types are all this one job.
public final class Gather {
    private static final long PIECE_BYTES = 1 << 20;
    private static final long PIECE_ROWS = 1 << 16;
    private static final long ROWS_WORTH_A_BULK_COPY = 32;
    private static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED;
    private static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED;

    final DataType type;
    final Layout layout;
    final List<ArrayData> sources;
    final Ranges ranges;
    final Scope scope;

    private Gather(DataType type, List<ArrayData> sources, Ranges ranges, Scope scope) {
        this.type = type;
        this.layout = Layout.of(type);
        this.sources = sources;
        this.ranges = ranges;
        this.scope = scope;
    }

    /// The result shares the data buffers of views, and a dictionary that all the sources have. `scope` holds them.
    public static ArrayData copy(DataType type, List<ArrayData> sources, Ranges ranges, Scope scope) {
        if (type.storage() instanceof DictionaryType encoded) {
            return dictionaryEncoded(type, encoded, sources, ranges, scope);
        }
        Gather gather = new Gather(type, sources, ranges, scope);
        return switch (gather.layout.kind()) {
            case NULL -> gather.result(List.of(), List.of());
            case BITS -> gather.result(List.of(gather.bits(ArrayData::bits)), List.of());
            case FIXED -> gather.result(List.of(gather.fixed(gather.layout.width())), List.of());
            case BINARY -> gather.binary();
            case VIEW -> gather.views();
            case LIST -> NestedGather.list(gather);
            case LIST_VIEW -> NestedGather.listView(gather);
            case FIXED_LIST -> NestedGather.fixedList(gather);
            case STRUCT -> gather.result(List.of(), NestedGather.fields(gather));
            case SPARSE_UNION -> gather.result(List.of(NestedGather.typeIds(gather)), NestedGather.fields(gather));
            case DENSE_UNION -> NestedGather.denseUnion(gather);
            case RUN_END -> NestedGather.runEnd(gather);
        };
    }

    public static ArrayData concatenate(DataType type, List<ArrayData> sources, Scope scope) {
        try (Ranges all = new Ranges()) {
            for (int source = 0; source < sources.size(); source++) {
                all.add(source, 0, sources.get(source).length());
            }
            return copy(type, sources, all, scope);
        }
    }

    public static ArrayData nulls(DataType type, long length, Scope scope) {
        try (Ranges nulls = new Ranges()) {
            nulls.addNulls(length);
            return copy(type, List.of(), nulls, scope);
        }
    }

    ArrayData result(List<Buffer> buffers, List<ArrayData> children) {
        boolean hasNulls = ranges.hasNulls();
        for (ArrayData source : sources) {
            hasNulls |= source.validity() != null;
        }
        Buffer validity = hasNulls && layout.hasValidity() ? bits(ArrayData::valid) : null;
        return ArrayData.of(type, ranges.rows(), validity, buffers, children);
    }

    /// The first buffer of each source, whose elements have this width.
    Buffer fixed(int width) {
        Buffer values = scope.allocate(ranges.rows(), width);
        ranges.copyEach(sources, width, (_, data, from, length, at) -> {
            if (data == null) {
                values.slice(at * width, length * width).zeroed();
            } else {
                copyBytes(data.buffer(0), (data.offset() + from) * width, values, at * width, length * width);
            }
        });
        return values;
    }

    /// Offsets from 0, while `spans` collects the bytes or elements that they cover.
    Buffer offsets(Ranges spans) {
        int width = layout.width();
        Buffer offsets = scope.allocate(ranges.rows() + 1, width);
        offsets.set(0, width, 0);
        ranges.forEach(sources, (source, data, from, length, at) -> {
            long base = spans.rows();
            long first = data == null ? 0 : data.start(from);
            long size = data == null ? 0 : data.start(from + length) - first;
            layout.checkOffset(base + size);
            spans.add(source, first, size);
            if (data != null && length >= ROWS_WORTH_A_BULK_COPY) {
                Parallel.forRanges(
                        length,
                        PIECE_ROWS,
                        (start, end) -> shift(
                                data.buffer(0).slice((data.offset() + from + 1 + start) * width, (end - start) * width),
                                base - first,
                                offsets.from((at + 1 + start) * width)));
                return;
            }
            for (long row = 1; row <= length; row++) {
                offsets.set(at + row, width, data == null ? base : base + data.start(from + row) - first);
            }
        });
        return offsets;
    }

    /// Copies a piece of offsets, adding `change` to each.
    private void shift(Buffer source, long change, Buffer target) {
        MemorySegment in = source.view();
        MemorySegment out = target.view();
        int count = (int) (source.size() / layout.width());
        if (layout.width() == Integer.BYTES) {
            for (int i = 0; i < count; i++) {
                out.setAtIndex(INT, i, in.getAtIndex(INT, i) + (int) change);
            }
        } else {
            for (int i = 0; i < count; i++) {
                out.setAtIndex(LONG, i, in.getAtIndex(LONG, i) + change);
            }
        }
    }

    private static void copyBytes(Buffer source, long from, Buffer target, long to, long length) {
        if (length < 2 * PIECE_BYTES) {
            source.copyTo(from, target, to, length);
        } else {
            Parallel.forRanges(
                    length, PIECE_BYTES, (start, end) -> source.copyTo(from + start, target, to + start, end - start));
        }
    }

    private Buffer bits(Function<ArrayData, Bitmap> bitmapOf) {
        BitWriter bits = new BitWriter(scope.allocateBits(ranges.rows()));
        ranges.forEach(sources, (_, data, from, length, _) -> {
            if (data == null) {
                bits.repeat(false, length);
            } else {
                bits.append(bitmapOf.apply(data), from, from + length);
            }
        });
        return bits.finish();
    }

    private ArrayData binary() {
        try (Ranges spans = new Ranges()) {
            Buffer offsets = offsets(spans);
            Buffer bytes = scope.allocate(spans.rows());
            spans.copyEach(
                    sources,
                    1,
                    (_, data, from, length, at) ->
                            copyBytes(requireNonNull(data).buffer(1), from, bytes, at, length));
            return result(List.of(offsets, bytes), List.of());
        }
    }

    private ArrayData views() {
        Buffer views = fixed(Views.WIDTH);
        List<Buffer> buffers = new ArrayList<>(List.of(views));
        // Slices of one array share a list of buffers, which the result needs only once.
        IdentityHashMap<List<Buffer>, Integer> firstBufferOf = new IdentityHashMap<>();
        ranges.forEach(sources, (_, data, from, length, at) -> {
            if (data == null) {
                return;
            }
            int shift = firstBufferOf.computeIfAbsent(data.buffers(), own -> {
                own.subList(1, own.size()).forEach(shared -> buffers.add(scope.hold(shared)));
                return buffers.size() - own.size();
            });
            if (shift == 0 && data.validity() == null) {
                return;
            }
            Parallel.forRanges(
                    length,
                    PIECE_ROWS,
                    (start, end) -> repoint(
                            views.slice((at + start) * Views.WIDTH, (end - start) * Views.WIDTH),
                            data.valid().from(from + start),
                            shift));
        });
        return result(buffers, List.of());
    }

    /// Renumbers the data buffers of a piece of copied views, and clears those under nulls.
    private static void repoint(Buffer views, Bitmap valid, int shift) {
        MemorySegment numbers = views.view();
        int count = (int) (views.size() / Views.WIDTH);
        for (int row = 0; row < count; row++) {
            int added = numbers.getAtIndex(INT, 4L * row) > Views.MAX_INLINE ? shift : 0;
            numbers.setAtIndex(INT, 4L * row + 2, numbers.getAtIndex(INT, 4L * row + 2) + added);
        }
        for (long row = valid.next(false, 0, count); row < count; row = valid.next(false, row + 1, count)) {
            views.setLong(2 * row, 0);
            views.setLong(2 * row + 1, 0);
        }
    }

    private static ArrayData dictionaryEncoded(
            DataType type, DictionaryType encoded, List<ArrayData> sources, Ranges ranges, Scope scope) {
        try (DictionaryMerger merger = new DictionaryMerger(encoded);
                Scope temporary = Scope.open()) {
            List<ArrayData> indices = new ArrayList<>(sources.size());
            for (ArrayData source : sources) {
                indices.add(merger.reindex(source, temporary));
            }
            return copy(encoded.indices(), indices, ranges, scope).withDictionary(type, merger.entries(0, scope));
        }
    }
}
