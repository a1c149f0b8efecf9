package dev.sagitta.parquet.internal.write;

import dev.sagitta.core.internal.io.Sink;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.internal.format.Chunk;
import dev.sagitta.parquet.internal.format.Encoding;
import dev.sagitta.parquet.internal.format.Packing;
import dev.sagitta.parquet.internal.format.PageIndex;
import dev.sagitta.parquet.internal.format.Span;
import dev.sagitta.parquet.internal.format.Statistics;
import dev.sagitta.parquet.internal.schema.Leaf;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/// Writes the pages of one column chunk in order, and gathers what the footer says of them.
final class ChunkWriter {
    private final ChunkEncoder encoder;
    private final Scope scope;
    private final List<PageIndex.Page> pages = new ArrayList<>();
    private final List<Extent> extents = new ArrayList<>();
    private final List<Encoding> encodings = new ArrayList<>();
    private long start = -1;
    private long expandedBytes;
    private long rows;

    /// A chunk, with the two parts of its page index, of which the first may be empty.
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
    record Written(Chunk chunk, byte[] columnIndex, byte[] offsetIndex) {}

    ChunkWriter(ChunkEncoder encoder, Scope scope) {
        this.encoder = encoder;
        this.scope = scope;
    }

    void write(EncodedPage page, Sink sink) {
        long at = sink.position();
        start = start < 0 ? at : start;
        sink.write(ByteBuffer.wrap(page.header()));
        page.parts().forEach(sink::write);
        expandedBytes += page.expandedBytes();
        Extent extent = page.extent();
        if (extent != null) {
            Shred shred = encoder.shreds().get(pages.size());
            pages.add(new PageIndex.Page(
                    new Span(at, sink.position() - at),
                    rows,
                    shred.values().length() == 0,
                    extent.statistics(encoder.leaf())));
            scope.hold(extent.bounds());
            extents.add(extent);
            encodings.add(page.encoding());
            rows += shred.rows();
        }
    }

    /// Once all its pages are written.
    Written finish(Packing packing) {
        Leaf leaf = encoder.leaf();
        Span last = pages.getLast().span();
        long entries = encoder.shreds().stream().mapToLong(Shred::entries).sum();
        Chunk chunk = Chunk.of(
                leaf.physical(),
                leaf.path(),
                packing,
                encodings,
                entries,
                new Span(start, last.start() + last.size() - start),
                pages.getFirst().span().start(),
                expandedBytes);
        Extent whole = Extent.of(extents, leaf, scope);
        Statistics statistics = whole.statistics(leaf);
        chunk.setStatistics(statistics.hasBounds() ? statistics : statistics.withoutBounds(), whole.isExact(leaf));
        PageIndex index = new PageIndex(pages);
        return new Written(chunk, leaf.isOrdered() ? index.columnIndex() : new byte[0], index.offsetIndex());
    }
}
