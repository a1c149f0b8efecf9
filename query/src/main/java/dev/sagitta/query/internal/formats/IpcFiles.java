package dev.sagitta.query.internal.formats;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Source;
import dev.sagitta.core.internal.io.Feed;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.ipc.Ipc;
import dev.sagitta.ipc.IpcFile;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.table.BatchStream;
import dev.sagitta.type.Schema;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// Arrow IPC in either form. It has no statistics, so conditions are of no use.
final class IpcFiles implements TypedFormat {
    /// A scan reads a larger batch in ranges of an eighth of this, which stay in cache.
    private static final long BATCH_BYTES = 8 << 20;

    // A file starts with these bytes, the size of its schema, and the schema. A stream starts with the last four.
    private static final ByteBuffer START =
            ByteBuffer.wrap("ARROW1\0\0\377\377\377\377".getBytes(StandardCharsets.ISO_8859_1));
    private static final int HEAD_BYTES = 4096;

    private final ReadOptions options;
    // The files of a folder mostly start alike, and one small read costs far less than a footer.
    private final Map<ByteBuffer, Schema> schemasByHead = new ConcurrentHashMap<>();

    IpcFiles(ReadOptions options) {
        this.options = options;
    }

    @Override
    public boolean recognises(Feed input) {
        ByteBuffer first = ByteBuffer.wrap(input.peek(Integer.BYTES));
        return first.equals(START.slice(0, Integer.BYTES)) || first.equals(START.slice(Long.BYTES, Integer.BYTES));
    }

    @Override
    public Schema schema(Feed input, Origin origin) {
        ByteBuffer head = head(input);
        return head == null
                ? readSchema(input, origin)
                : schemasByHead.computeIfAbsent(head, _ -> readSchema(input, origin));
    }

    @Override
    public BatchStream stream(Feed input, Origin origin) {
        return Ipc.read(_ -> input, options, origin);
    }

    @Override
    public OpenFile open(Feed input, Origin origin) {
        return new OpenFile.OfIpc(IpcFile.open(_ -> input, options, origin));
    }

    @Override
    public Source.Reading read(Path file, List<String> columns, List<Expression> conditions) {
        IpcFile open = IpcFile.open(file, new ReadOptions(options.validation(), columns, BATCH_BYTES));
        Iterator<BatchStream> parts = open.parts();
        return new Source.Reading() {
            @Override
            public @Nullable BatchStream next() {
                return parts.hasNext() ? parts.next() : null;
            }

            @Override
            public void close() {
                open.close();
            }
        };
    }

    @Override
    public boolean skipsRows() {
        return false;
    }

    private Schema readSchema(Feed input, Origin origin) {
        try (BatchStream stream = stream(input, origin)) {
            return stream.schema();
        }
    }

    /// The bytes up to the end of the schema, or null if it is long or the file starts in another way.
    private static @Nullable ByteBuffer head(Feed input) {
        ByteBuffer head = ByteBuffer.wrap(input.peek(HEAD_BYTES)).order(ByteOrder.LITTLE_ENDIAN);
        int room = head.limit() - START.limit() - Integer.BYTES;
        int size = room > 0 && head.slice(0, START.limit()).equals(START) ? head.getInt(START.limit()) : 0;
        return size > 0 && size <= room ? head.slice(0, START.limit() + Integer.BYTES + size) : null;
    }
}
