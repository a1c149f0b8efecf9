package dev.sagitta.parquet.internal.format;

import dev.sagitta.core.internal.io.Storage;
import dev.sagitta.parquet.internal.thrift.CompactReader;
import dev.sagitta.parquet.internal.thrift.Struct;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The rows and statistics of each data page of a column chunk.
public record PageIndex(List<Page> pages) {
    /// One page.
    ///
    /// @param span the page with its header, which only a writer needs
    public record Page(Span span, long firstRow, boolean onlyNulls, Statistics statistics) {}

    /// Null if the chunk has none, or one that does not fit its rows.
    public static @Nullable PageIndex read(Storage file, Chunk chunk, long rows) {
        List<Long> firstRows = firstRows(file, chunk, rows);
        if (firstRows.isEmpty() || !chunk.columnIndex().liesIn(file)) {
            return null;
        }
        Struct values = struct(file, chunk.columnIndex());
        List<Boolean> onlyNulls = values.list(1, Boolean.class);
        List<byte[]> mins = values.list(2, byte[].class);
        List<byte[]> maxes = values.list(3, byte[].class);
        if (Stream.of(onlyNulls, mins, maxes).anyMatch(list -> list.size() != firstRows.size())) {
            return null;
        }
        return new PageIndex(IntStream.range(0, firstRows.size())
                .mapToObj(page -> {
                    Statistics stated = new Statistics(
                            mins.get(page), maxes.get(page), count(values, 5, page), count(values, 8, page));
                    return new Page(
                            Span.NONE,
                            firstRows.get(page),
                            onlyNulls.get(page),
                            onlyNulls.get(page) ? stated.withoutBounds() : stated);
                })
                .toList());
    }

    /// Where each data page starts. Empty as for [#read].
    public static List<Long> firstRows(Storage file, Chunk chunk, long rows) {
        if (!chunk.offsetIndex().liesIn(file)) {
            return List.of();
        }
        List<Long> firsts = struct(file, chunk.offsetIndex()).list(1, Struct.class).stream()
                .map(place -> place.number(3))
                .toList();
        boolean fits = IntStream.range(0, firsts.size())
                .allMatch(page -> page == 0
                        ? firsts.getFirst() == 0
                        : firsts.get(page) >= firsts.get(page - 1) && firsts.get(page) <= rows);
        return fits ? firsts : List.of();
    }

    public byte[] offsetIndex() {
        return new Struct()
                .with(
                        1,
                        each(page -> new Struct()
                                .with(1, page.span.start())
                                .with(2, (int) page.span.size())
                                .with(3, page.firstRow)))
                .encode();
    }

    /// Empty if a page has values but no bounds, for which the format has no room.
    public byte[] columnIndex() {
        if (pages.stream().anyMatch(page -> !page.onlyNulls && !page.statistics.hasBounds())) {
            return new byte[0];
        }
        return new Struct()
                .with(1, each(Page::onlyNulls))
                .with(2, each(page -> Objects.requireNonNullElse(page.statistics.min(), new byte[0])))
                .with(3, each(page -> Objects.requireNonNullElse(page.statistics.max(), new byte[0])))
                .with(4, 0)
                .with(5, each(page -> page.statistics.nulls()))
                .with(8, pages.getFirst().statistics.nans() < 0 ? null : each(page -> page.statistics.nans()))
                .encode();
    }

    private List<Object> each(Function<Page, Object> part) {
        return pages.stream().map(part).toList();
    }

    private static long count(Struct values, int id, int page) {
        List<Long> counts = values.list(id, Long.class);
        return page < counts.size() ? counts.get(page) : Statistics.UNKNOWN;
    }

    private static Struct struct(Storage file, Span span) {
        return CompactReader.read(file.bytes(span.start(), (int) span.size()));
    }
}
