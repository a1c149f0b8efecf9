package dev.sagitta.parquet.internal.read;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.io.Storage;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.internal.format.Chunk;
import dev.sagitta.parquet.internal.format.Footer;
import dev.sagitta.parquet.internal.format.PageHeader;
import dev.sagitta.parquet.internal.format.Span;
import dev.sagitta.parquet.internal.thrift.CompactReader;
import dev.sagitta.parquet.internal.thrift.Struct;
import org.jspecify.annotations.Nullable;

/// The stored pages of one column chunk, in order. It reads the file a window at a time.
final class Pages implements AutoCloseable {
    /// Among pages smaller than this, each read takes this much more. Among others it takes only the next header.
    private static final int AHEAD = 16 << 10;

    private static final int USUAL_HEADER = 256;
    private static final int LONGEST_HEADER = 16 << 20;

    private final Storage file;
    private final Span span;
    private long position;
    private Scope held = Scope.open();
    private Buffer window = Buffer.EMPTY;
    private long windowStart;
    private boolean amongLarge;
    private @Nullable PageHeader header;

    Pages(Storage file, Chunk chunk) {
        this.file = file;
        this.span = chunk.pages();
        this.position = span.start();
    }

    /// The header of the next page, which stays the next until it is taken or skipped.
    PageHeader peek() {
        for (int most = USUAL_HEADER; header == null; most *= 8) {
            if (position < Footer.MAGIC.length() || position >= file.size()) {
                throw new InvalidDataException("a page lies outside the file");
            }
            int size = (int) Math.min(most, file.size() - position);
            CompactReader reader = new CompactReader(bytes(size).toBytes());
            Struct whole = reader.ifWhole();
            if (whole != null) {
                header = new PageHeader(whole);
                position += reader.position();
                amongLarge = header.storedBytes() > AHEAD;
            } else if (size < most || most >= LONGEST_HEADER) {
                throw new InvalidDataException("the header of a page does not end");
            }
        }
        return header;
    }

    /// The next page's bytes, checked against its checksum. They are valid while `scope` is open.
    Buffer take(Scope scope) {
        PageHeader own = peek();
        if (own.storedBytes() > file.size() - position) {
            throw new InvalidDataException("a page reaches past the end of the file");
        }
        Buffer stored = scope.hold(bytes(own.storedBytes()));
        own.verify(stored);
        skip();
        return stored;
    }

    /// Whether all the data pages of a chunk use its dictionary.
    static boolean hasOnlyIndices(Storage file, Chunk chunk) {
        try (Pages pages = new Pages(file, chunk)) {
            for (long entries = 0; entries < chunk.entries(); pages.skip()) {
                PageHeader header = pages.peek();
                if (header.hasData() && !header.encoding().usesDictionary()) {
                    return false;
                }
                entries += header.hasData() ? header.entries() : 0;
            }
            return true;
        }
    }

    void skip() {
        int size = peek().storedBytes();
        position += size;
        header = null;
    }

    @Override
    public void close() {
        held.close();
    }

    private Buffer bytes(long size) {
        if (position < windowStart || position + size > windowStart + window.size()) {
            long ahead = Math.clamp(
                    span.start() + span.size() + USUAL_HEADER - position - size, 0, amongLarge ? USUAL_HEADER : AHEAD);
            held.close();
            held = Scope.open();
            window = Buffer.EMPTY;
            window = file.fetch(position, Math.min(size + ahead, file.size() - position), held);
            windowStart = position;
        }
        return window.slice(position - windowStart, size);
    }
}
