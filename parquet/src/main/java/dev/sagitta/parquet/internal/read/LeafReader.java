package dev.sagitta.parquet.internal.read;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.io.Storage;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.internal.format.Chunk;
import dev.sagitta.parquet.internal.format.PageHeader;
import dev.sagitta.parquet.internal.format.PageIndex;
import dev.sagitta.parquet.internal.format.RowGroup;
import dev.sagitta.parquet.internal.schema.Leaf;
import dev.sagitta.parquet.internal.schema.Node;
import dev.sagitta.type.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads one column chunk forwards, a page at a time, and passes over the rows that are not wanted.
final class LeafReader implements AutoCloseable {
    private final Storage file;
    private final Node node;
    private final Leaf leaf;
    private final Chunk chunk;
    private final long groupRows;
    private final Pages pages;
    private final ChunkDictionary dictionary;
    private @Nullable Page page;
    private @Nullable List<Long> firstRows;
    private int pagesSeen;
    private long entriesSeen;
    private long row;

    /// A leaf's rows, and the structure of the fields above it that were asked for.
    record Result(List<Structure> above, ArrayData values) {}

    /// What one batch has so far.
    private record Parts(List<Structure> above, Structure own, Values values, Growth growth) {}

    /// @param truncates see [Conversions#toArrow]
    LeafReader(Storage file, Node node, RowGroup group, boolean truncates) {
        this.file = file;
        this.node = node;
        this.leaf = requireNonNull(node.leaf());
        this.chunk = group.chunks().get(leaf.index());
        this.groupRows = group.rows();
        chunk.requireReadable(leaf.physical());
        this.pages = new Pages(file, chunk);
        this.dictionary = new ChunkDictionary(file, chunk, node, truncates);
    }

    /// Reads rows that come after all that were read. A buffer that would pass `mostBytes` throws [Oversize].
    Result read(RowRanges ranges, List<Node> above, long mostBytes, Scope scope) {
        try (Scope scratch = Scope.open()) {
            dictionary.load(pages);
            Growth growth = new Growth(ranges.rows(), mostBytes);
            Parts parts = new Parts(
                    above.stream()
                            .map(parent -> new Structure(parent, growth, scope))
                            .toList(),
                    new Structure(node, growth, scratch),
                    dictionary.isKept()
                            ? new FixedValues(Integer.BYTES, growth, scratch)
                            : Values.of(leaf, growth, scratch),
                    growth);
            for (int range = 0; range < ranges.count(); range++) {
                advance(ranges.from(range), null);
                advance(ranges.to(range), parts);
            }
            if (row == groupRows && (entriesSeen < chunk.entries() || (page != null && !page.isDone()))) {
                throw new InvalidDataException("it has more than the " + groupRows + " rows of its row group");
            }
            ArrayData values = dictionary.toArrow(
                    parts.own.length(), parts.own.validity(scratch), parts.values.finish(scratch), growth, scratch);
            return new Result(parts.above, scope.hold(values));
        }
    }

    /// All the distinct values in the chunk, or null if no dictionary has them. They are valid while this is open.
    @Nullable
    ArrayData distinctValues() {
        dictionary.load(pages);
        return dictionary.isComplete() ? dictionary.entries() : null;
    }

    @Override
    public void close() {
        try (dictionary;
                pages;
                Page _ = page) {
            page = null;
        }
    }

    /// Adds the rows before `end` to `parts`, or without those passes them.
    private void advance(long end, @Nullable Parts parts) {
        // A page of version 1 can end inside a row, and only the next one tells whether it did.
        boolean open = false;
        while (row < end || open) {
            if (page == null || page.isDone()) {
                if (!nextPage(parts == null ? end - row : 0, row == end)) {
                    break;
                }
                continue;
            }
            int stop = page.endOf(end - row);
            long begun = page.rowsBefore(stop);
            if (parts == null) {
                page.takeTo(stop);
            } else if (stop > page.entry()) {
                parts.growth.count(begun);
                add(page, stop, parts);
            }
            row += begun;
            open = leaf.repetition() > 0 && page.isDone();
        }
        if (row < end) {
            throw new InvalidDataException("it has " + row + " rows, but its row group has " + groupRows);
        }
    }

    /// Loads the next data page, or passes it if it has no more than `unwanted` rows. False if none is needed or left.
    private boolean nextPage(long unwanted, boolean onlyIfInsideRow) {
        if (entriesSeen >= chunk.entries()) {
            return false;
        }
        PageHeader header = pages.peek();
        if (header.kind() == PageHeader.Kind.DICTIONARY) {
            throw new InvalidDataException("a dictionary comes after its first page");
        }
        if (!header.hasData()) {
            pages.skip();
            return true;
        }
        if (header.entries() > chunk.entries() - entriesSeen) {
            throw new InvalidDataException(
                    "its pages have more than the " + chunk.entries() + " values that the footer counts");
        }
        long rows = wholeRows(header, unwanted > 0);
        if (rows >= 0 && onlyIfInsideRow) {
            return false;
        }
        try (Page _ = page) {
            page = null;
        }
        if (rows >= 0 && rows <= unwanted && unwanted > 0) {
            pages.skip();
            row += rows;
        } else {
            page = Page.read(pages, leaf, chunk.packing(), dictionary.size());
            if (entriesSeen == 0 && !page.isDone() && !page.levels().startsRow(0)) {
                throw new InvalidDataException("its first value continues a row that has not begun");
            }
        }
        pagesSeen++;
        entriesSeen += header.entries();
        return true;
    }

    /// The rows in the next page, or -1 unless it is known to start with one and end with one.
    private long wholeRows(PageHeader header, boolean worthAnIndex) {
        if (leaf.repetition() == 0 || header.kind() == PageHeader.Kind.DATA_V2) {
            return leaf.repetition() == 0 ? header.entries() : header.rows();
        }
        if (firstRows == null && worthAnIndex) {
            firstRows = PageIndex.firstRows(file, chunk, groupRows);
        }
        if (firstRows == null || pagesSeen >= firstRows.size() || firstRows.get(pagesSeen) != row) {
            return -1;
        }
        return (pagesSeen + 1 < firstRows.size() ? firstRows.get(pagesSeen + 1) : groupRows) - row;
    }

    private void add(Page from, int stop, Parts parts) {
        try (Scope scratch = Scope.open()) {
            parts.above.forEach(structure -> structure.add(from.levels(), from.entry(), stop, scratch));
            Structure.Rows rows = parts.own.add(from.levels(), from.entry(), stop, scratch);
            int count = from.levels().values(from.entry(), stop);
            Buffer values = from.takeTo(stop);
            if (count > 0 && from.hasIndices() && !dictionary.isKept()) {
                parts.values.addEntries(
                        dictionary.raw(), ArrayData.of(Types.int32(), count, null, values), rows, scratch);
            } else {
                parts.values.addPlain(values, count, rows, scratch);
            }
        }
    }
}
