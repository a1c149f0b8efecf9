package dev.sagitta.ipc.internal.read;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.io.Feed;
import dev.sagitta.core.internal.io.ForeignFormats;
import dev.sagitta.core.internal.io.Storage;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.ipc.IpcFormat;
import dev.sagitta.ipc.internal.format.Footer;
import dev.sagitta.ipc.internal.format.Framing;
import dev.sagitta.ipc.internal.format.Message;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/// Takes framed messages from the stream format, one after another.
final class Frames {
    // Room for the schema of millions of columns.
    private static final int LARGEST_METADATA = 1 << 30;
    private static final int LOOK_AHEAD = 1 << 16;

    private final Feed feed;
    private boolean marked;

    Frames(Feed feed) {
        this.feed = feed;
    }

    /// Tells the format from the first bytes, without consuming them, and refuses what is neither.
    static IpcFormat formatOf(Feed feed) {
        byte[] first = feed.peek(Integer.BYTES);
        if (first.length == 0) {
            throw new InvalidDataException("this is not Arrow data: it is empty");
        }
        if (Framing.magic().limit(first.length).equals(ByteBuffer.wrap(first))) {
            return IpcFormat.FILE;
        }
        int word = Framing.littleEndian(Arrays.copyOf(first, Integer.BYTES)).getInt();
        if (word == Framing.CONTINUATION) {
            return IpcFormat.STREAM;
        }
        String foreign = ForeignFormats.describe(first);
        // Before Arrow 0.15 a stream began with the size of its schema.
        if (foreign == null && word > 0 && word < 1 << 24 && word % Integer.BYTES == 0) {
            return IpcFormat.STREAM;
        }
        throw new InvalidDataException("this is not an Arrow file or stream: "
                + (foreign == null
                        ? "it starts with the bytes "
                                + HexFormat.ofDelimiter(" ").formatHex(first)
                        : "it looks like " + foreign));
    }

    /// The first message, which must be a schema.
    Message schema() {
        try (Scope scope = Scope.open()) {
            Frame frame = read(scope);
            if (frame == null || !(frame.message().header() instanceof Message.OfSchema)) {
                throw new InvalidDataException("the stream does not start with a schema");
            }
            return frame.message();
        }
    }

    /// The next batch or dictionary, or null at the end. Its body is valid while the feed and `scope` are held.
    @Nullable
    Frame next(Scope scope) {
        Frame frame = read(scope);
        if (frame != null && frame.message().header() instanceof Message.OfSchema) {
            throw new InvalidDataException("a second schema appears in the stream").at(frame.place());
        }
        if (frame == null && !feed.isShared()) {
            requireNoMoreMessages();
        }
        return frame;
    }

    /// Padding or a footer may follow the end of a stream, but nothing that holds rows.
    private void requireNoMoreMessages() {
        String place = Frame.place(feed.position());
        ByteBuffer rest = Framing.littleEndian(feed.peek(LOOK_AHEAD));
        if (rest.remaining() < Integer.BYTES) {
            return;
        }
        if (rest.getInt(0) == Framing.CONTINUATION) {
            throw new InvalidDataException("another stream follows the end of the first; read them one after another "
                            + "from an InputStream")
                    .at(place);
        }
        if (SkippedBatches.startsAt(rest)) {
            throw new InvalidDataException("the stream is damaged: a message's size is given as 0").at(place);
        }
    }

    /// The size of the next message's metadata, or 0 at the end.
    private int nextSize() {
        byte[] word = feed.bytes(Integer.BYTES);
        int size = word.length == 0 ? 0 : number(word);
        if (size == Framing.CONTINUATION) {
            marked = true;
            return number(feed.bytes(Integer.BYTES));
        }
        // Otherwise a wrong size that lands on zeros would pass for the end marker of the old format.
        if (marked && word.length > 0 && (size != 0 || feed.peek(1).length > 0)) {
            throw new InvalidDataException("the stream is damaged: no message starts where the last one ends");
        }
        return size;
    }

    private @Nullable Frame read(Scope scope) {
        long start = feed.position();
        try {
            int size = nextSize();
            if (size == 0) {
                return null;
            }
            if (size < 0 || size > LARGEST_METADATA) {
                throw new InvalidDataException("the stream is damaged: a message's size is given as " + size);
            }
            byte[] metadata = feed.bytes(size);
            requireAll(metadata.length, size, "metadata");
            Message message = Message.decode(ByteBuffer.wrap(metadata));
            var block = new Footer.Block(start, (int) (feed.position() - start), message.bodyLength());
            Storage body = feed.take(message.bodyLength(), scope);
            requireAll(body.size(), message.bodyLength(), "body");
            SkippedBatches.refuseInside(metadata, message, body);
            return new Frame(message, block, body);
        } catch (SagittaException e) {
            throw e.at(Frame.place(start));
        }
    }

    private static int number(byte[] word) {
        requireAll(word.length, Integer.BYTES, "prefix");
        return Framing.littleEndian(word).getInt();
    }

    private static void requireAll(long found, long needed, String part) {
        if (found < needed) {
            throw new InvalidDataException("the stream is cut short in the middle of a message: its " + part + " has "
                    + found + " of " + needed + " bytes");
        }
    }
}
