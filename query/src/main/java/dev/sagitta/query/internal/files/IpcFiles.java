package dev.sagitta.query.internal.files;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Source;
import dev.sagitta.core.Validation;
import dev.sagitta.core.internal.io.IoFailures;
import dev.sagitta.ipc.Ipc;
import dev.sagitta.ipc.IpcFile;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.table.BatchStream;
import dev.sagitta.type.Schema;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// Arrow IPC in either form. It has no statistics, so conditions are of no use.
final class IpcFiles implements FileFormat {
    /// A larger batch is read in ranges of an eighth of this, which stay in cache.
    private static final long BATCH_BYTES = 8 << 20;

    // A file starts with these bytes, the size of its schema, and the schema.
    private static final ByteBuffer START =
            ByteBuffer.wrap("ARROW1\0\0\377\377\377\377".getBytes(StandardCharsets.ISO_8859_1));
    private static final int HEAD_BYTES = 4096;

    private final Validation validation;
    // The files of a folder mostly start alike, and one small read costs far less than a footer.
    private final Map<ByteBuffer, Schema> schemasByHead = new ConcurrentHashMap<>();

    IpcFiles(Validation validation) {
        this.validation = validation;
    }

    @Override
    public Schema schema(Path file) {
        ByteBuffer head = head(file);
        return head == null ? readSchema(file) : schemasByHead.computeIfAbsent(head, _ -> readSchema(file));
    }

    @Override
    public Source.Reading read(Path file, List<String> columns, List<Expression> conditions) {
        IpcFile open = IpcFile.open(file, new ReadOptions(validation, columns, BATCH_BYTES));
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

    private static Schema readSchema(Path file) {
        try (BatchStream stream = Ipc.read(file)) {
            return stream.schema();
        }
    }

    /// The bytes up to the end of the schema, or null if it is long or the file starts in another way.
    private static @Nullable ByteBuffer head(Path file) {
        ByteBuffer head = ByteBuffer.allocate(HEAD_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        try (SeekableByteChannel channel = Files.newByteChannel(file)) {
            int room = channel.read(head) - START.limit() - Integer.BYTES;
            int size = head.getInt(START.limit());
            boolean whole = head.slice(0, START.limit()).equals(START) && size > 0 && size <= room;
            return whole ? head.slice(0, START.limit() + Integer.BYTES + size) : null;
        } catch (IOException e) {
            throw IoFailures.reading(e).at(file.toString());
        }
    }
}
