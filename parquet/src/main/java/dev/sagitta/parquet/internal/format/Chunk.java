package dev.sagitta.parquet.internal.format;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.parquet.internal.thrift.Struct;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/// What the footer says of one column in one row group.
public record Chunk(Struct thrift) {
    /// A chunk that was just written.
    ///
    /// @param pages all of them, from the dictionary's on
    /// @param encodings that of each data page
    public static Chunk of(
            Physical physical,
            List<String> path,
            Packing packing,
            List<Encoding> encodings,
            long entries,
            Span pages,
            long dataStart,
            long expandedBytes) {
        Map<Encoding, Long> counts =
                encodings.stream().collect(Collectors.groupingBy(each -> each, TreeMap::new, Collectors.counting()));
        List<Struct> uses = new ArrayList<>();
        Set<Encoding> used = EnumSet.of(Encoding.RLE);
        used.addAll(counts.keySet());
        if (dataStart > pages.start()) {
            uses.add(use(PageHeader.Kind.DICTIONARY, Encoding.PLAIN, 1));
            used.add(Encoding.PLAIN);
        }
        counts.forEach((encoding, count) -> uses.add(use(PageHeader.Kind.DATA, encoding, count)));
        Struct details = new Struct()
                .with(1, Codes.of(physical))
                .with(2, used.stream().map(Codes::of).toList())
                .with(
                        3,
                        path.stream()
                                .map(name -> name.getBytes(StandardCharsets.UTF_8))
                                .toList())
                .with(4, Codes.of(packing))
                .with(5, entries)
                .with(6, expandedBytes)
                .with(7, pages.size())
                .with(9, dataStart)
                .with(11, dataStart > pages.start() ? pages.start() : null)
                .with(13, uses);
        return new Chunk(new Struct().with(2, 0L).with(3, details));
    }

    /// Refuses a chunk that this file alone does not let anyone read as that type.
    public void requireReadable(Physical physical) {
        if (thrift.has(8)) {
            throw Footer.encrypted();
        }
        if (!thrift.text(1).isEmpty()) {
            throw new InvalidDataException("its values are in another file, " + thrift.text(1));
        }
        if (details().number(1) != Codes.of(physical) || entries() < 0) {
            throw new InvalidDataException("the footer describes it in two ways that disagree");
        }
    }

    public Packing packing() {
        return Codes.find(Packing.values(), details().number(4), "compression");
    }

    /// Those of values and of levels.
    public List<Encoding> encodings() {
        return details().list(2, Integer.class).stream().map(Encoding::of).toList();
    }

    /// The number of levels, which counts nulls and empty lists too.
    public long entries() {
        return details().number(5);
    }

    public long expandedBytes() {
        return details().number(6);
    }

    /// Some writers give 0 for an offset that they do not have. An old one left a page's header out of the size.
    public Span pages() {
        long data = details().number(9);
        long dictionary = details().number(11, 0);
        return new Span(
                dictionary > 0 && (dictionary < data || data <= 0) ? dictionary : data,
                details().number(7));
    }

    /// See [Statistics#read]. Damaged details say nothing here, and are reported when the chunk is read.
    public Statistics statistics(boolean signed) {
        return Statistics.read(thrift.structOrEmpty(3).structOrEmpty(12), signed);
    }

    /// Where it starts, or 0.
    public long bloomFilter() {
        return details().number(14, 0);
    }

    public Span offsetIndex() {
        return new Span(thrift.number(4, 0), thrift.number(5, 0));
    }

    public Span columnIndex() {
        return new Span(thrift.number(6, 0), thrift.number(7, 0));
    }

    /// See [Statistics#toThrift].
    public void setStatistics(Statistics statistics, boolean exact) {
        details().with(12, statistics.toThrift(exact));
    }

    public void setBloomFilter(Span span) {
        details().with(14, span.start()).with(15, (int) span.size());
    }

    public void setOffsetIndex(Span span) {
        thrift.with(4, span.start()).with(5, (int) span.size());
    }

    public void setColumnIndex(Span span) {
        thrift.with(6, span.start()).with(7, (int) span.size());
    }

    private Struct details() {
        return thrift.struct(3);
    }

    private static Struct use(PageHeader.Kind kind, Encoding encoding, long pages) {
        return new Struct().with(1, Codes.of(kind)).with(2, Codes.of(encoding)).with(3, (int) pages);
    }
}
