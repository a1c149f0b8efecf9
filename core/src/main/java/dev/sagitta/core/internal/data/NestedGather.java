package dev.sagitta.core.internal.data;

import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.GrowingBuffer;
import dev.sagitta.type.Field;
import dev.sagitta.type.RunEndType;
import dev.sagitta.type.UnionType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// The part of a [Gather] that turns ranges of rows into ranges of their children's rows.
final class NestedGather {
    private NestedGather() {}

    static ArrayData list(Gather gather) {
        try (Ranges elements = new Ranges()) {
            Buffer offsets = gather.offsets(elements);
            return gather.result(List.of(offsets), List.of(child(gather, 0, elements)));
        }
    }

    static ArrayData fixedList(Gather gather) {
        long size = gather.layout.width();
        try (Ranges elements = new Ranges()) {
            gather.ranges.forEach(
                    gather.sources,
                    (source, data, from, length, _) ->
                            elements.add(source, data == null ? 0 : data.start(from), length * size));
            return gather.result(List.of(), List.of(child(gather, 0, elements)));
        }
    }

    /// Copies each list's elements, unless lists overlap so much that the stretch they cover is smaller.
    static ArrayData listView(Gather gather) {
        int width = gather.layout.width();
        Buffer starts = gather.scope.allocate(gather.ranges.rows(), width).zeroed();
        Buffer sizes = gather.scope.allocate(gather.ranges.rows(), width).zeroed();
        Stretches stretches = new Stretches(gather.sources.size());
        forEachList(gather, (source, start, size, _) -> stretches.cover(source, start, size));
        try (Ranges elements = new Ranges()) {
            boolean overlapping = stretches.addIfSmaller(elements);
            forEachList(gather, (source, start, size, at) -> {
                starts.set(at, width, overlapping ? stretches.moved(source, start) : elements.rows());
                sizes.set(at, width, size);
                if (!overlapping) {
                    elements.add(source, start, size);
                }
            });
            gather.layout.checkOffset(elements.rows());
            return gather.result(List.of(starts, sizes), List.of(child(gather, 0, elements)));
        }
    }

    static List<ArrayData> fields(Gather gather) {
        List<ArrayData> children = new ArrayList<>();
        for (Field field : gather.type.children()) {
            int index = children.size();
            List<ArrayData> sources =
                    gather.sources.stream().map(data -> data.field(index)).toList();
            children.add(Gather.copy(field.type(), sources, gather.ranges, gather.scope));
        }
        return children;
    }

    /// A union has no nulls of its own, so a null is one of its first field.
    static Buffer typeIds(Gather gather) {
        Buffer typeIds = gather.fixed(1);
        List<Integer> known = ((UnionType) gather.type.storage()).typeIds();
        if (gather.ranges.hasNulls() && known.isEmpty()) {
            throw new ValueException("a union without fields cannot hold a null");
        }
        gather.ranges.forEach(gather.sources, (_, data, _, length, at) -> {
            if (data == null) {
                typeIds.slice(at, length).view().fill(known.getFirst().byteValue());
            }
        });
        return typeIds;
    }

    static ArrayData denseUnion(Gather gather) {
        Buffer typeIds = typeIds(gather);
        Buffer offsets = gather.scope.allocate(gather.ranges.rows(), Integer.BYTES);
        List<Unions> unions = gather.sources.stream().map(Unions::new).toList();
        List<Ranges> picked = Stream.generate(Ranges::new)
                .limit(gather.type.children().size())
                .toList();
        // Rows that share a value go on sharing it, or a small array could grow without bound.
        long[] lastPicked = new long[picked.size()];
        Arrays.fill(lastPicked, -1);
        try {
            gather.ranges.forEach(gather.sources, (source, data, from, length, at) -> {
                for (long row = 0; row < length; row++) {
                    int child = data == null ? 0 : unions.get(source).child(from + row);
                    long position = data == null ? 0 : unions.get(source).position(from + row);
                    long sourceAndPosition = Integer.toUnsignedLong(source) << Integer.SIZE | position;
                    Ranges values = picked.get(child);
                    if (sourceAndPosition != lastPicked[child]) {
                        values.add(source, position, 1);
                        lastPicked[child] = sourceAndPosition;
                    }
                    offsets.setInt(at + row, (int) gather.layout.checkOffset(values.rows() - 1));
                }
            });
            List<ArrayData> children = IntStream.range(0, picked.size())
                    .mapToObj(index -> child(gather, index, picked.get(index)))
                    .toList();
            return gather.result(List.of(typeIds, offsets), children);
        } finally {
            picked.forEach(Ranges::close);
        }
    }

    static ArrayData runEnd(Gather gather) {
        RunEndType type = (RunEndType) gather.type.storage();
        Runs.checkLength(type, gather.ranges.rows());
        try (RunWriter runs = new RunWriter(Layout.of(type.runEnds().type()).width())) {
            gather.ranges.forEach(gather.sources, (source, data, from, length, at) -> {
                if (data == null) {
                    runs.add(source, 0, at + length);
                    return;
                }
                for (long run = Runs.find(data, from), done = 0; done < length; run++) {
                    done = Math.min(length, Runs.end(data, run) - from);
                    runs.add(source, run, at + done);
                }
            });
            ArrayData ends =
                    ArrayData.of(type.runEnds().type(), runs.values.rows(), null, runs.ends.finish(gather.scope));
            return gather.result(List.of(), List.of(ends, child(gather, 1, runs.values)));
        }
    }

    private static ArrayData child(Gather gather, int index, Ranges ranges) {
        List<ArrayData> sources =
                gather.sources.stream().map(data -> data.child(index)).toList();
        return Gather.copy(gather.type.children().get(index).type(), sources, ranges, gather.scope);
    }

    private static void forEachList(Gather gather, ListVisitor visitor) {
        gather.ranges.forEach(gather.sources, (source, data, from, length, at) -> {
            for (long row = from; data != null && row < from + length; row++) {
                if (data.isValid(row) && data.size(row) > 0) {
                    visitor.visit(source, data.start(row), data.size(row), at + row - from);
                }
            }
        });
    }

    @FunctionalInterface
    private interface ListVisitor {
        void visit(int source, long start, long size, long at);
    }

    /// For each source, the stretch of its child from the first element that is used to the last.
    private static final class Stretches {
        private final long[] first;
        private final long[] end;
        private final long[] landing;
        // Only compared, and sums of overlapping sizes can overflow a long.
        private double elements;

        Stretches(int sources) {
            first = new long[sources];
            end = new long[sources];
            landing = new long[sources];
        }

        void cover(int source, long start, long size) {
            first[source] = end[source] == 0 ? start : Math.min(first[source], start);
            end[source] = Math.max(end[source], start + size);
            elements += (double) size;
        }

        boolean addIfSmaller(Ranges ranges) {
            boolean smaller =
                    (double) (LongStream.of(end).sum() - LongStream.of(first).sum()) < elements;
            for (int source = 0; smaller && source < first.length; source++) {
                landing[source] = ranges.rows();
                ranges.add(source, first[source], end[source] - first[source]);
            }
            return smaller;
        }

        long moved(int source, long start) {
            return landing[source] + start - first[source];
        }
    }

    /// Run ends and the values that they take; rows that come from one run stay one run.
    private static final class RunWriter implements AutoCloseable {
        final GrowingBuffer ends = new GrowingBuffer();
        final Ranges values = new Ranges();
        private final int width;
        private int lastSource;
        private long lastRun = -1;

        RunWriter(int width) {
            this.width = width;
        }

        void add(int source, long run, long end) {
            if (source == lastSource && run == lastRun) {
                ends.set(values.rows() - 1, width, end);
            } else {
                ends.append(end, width);
                values.add(source, run, 1);
            }
            lastSource = source;
            lastRun = run;
        }

        @Override
        public void close() {
            ends.close();
            values.close();
        }
    }
}
