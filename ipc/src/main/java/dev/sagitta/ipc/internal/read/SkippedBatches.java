package dev.sagitta.ipc.internal.read;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.io.Storage;
import dev.sagitta.ipc.internal.format.BatchHeader;
import dev.sagitta.ipc.internal.format.Footer;
import dev.sagitta.ipc.internal.format.Framing;
import dev.sagitta.ipc.internal.format.Message;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Finds a batch that a damaged size or footer passes over, whose rows would otherwise be missing without a word.
final class SkippedBatches {
    private static final int PREFIX = 2 * Integer.BYTES;
    // No message fits in the padding that writers add.
    private static final int PADDING = 64;
    private static final int LOOK_AHEAD = 1 << 16;

    private SkippedBatches() {}

    /// Whether these bytes start with the metadata of a batch or a dictionary.
    static boolean startsAt(ByteBuffer bytes) {
        Message message = decodeOrNull(bytes);
        return message != null && !(message.header() instanceof Message.OfSchema);
    }

    /// A size that has grown takes in the next message, as the end of the metadata or of the body.
    static void refuseInside(byte[] metadata, Message message, Storage body) {
        long used = switch (message.header()) {
            case Message.OfBatch(BatchHeader batch) -> batch.usedBytes();
            case Message.OfDictionary dictionary -> dictionary.batch().usedBytes();
            case Message.OfSchema _ -> 0;
        };
        long unused = used + (-used & (Long.BYTES - 1));
        long spare = body.size() - unused;
        if (holdsOne(metadata)
                || (spare > PADDING && holdsOne(body.bytes(unused, (int) Math.min(spare, LOOK_AHEAD))))) {
            throw new InvalidDataException("the stream is damaged: a message's size takes in the next message");
        }
    }

    /// Follows the messages that a footer does not list. Only the schema and dictionaries may be among them.
    static void refuseUnlisted(Storage messages, Footer footer) {
        Map<Long, Long> ends = new HashMap<>();
        for (List<Footer.Block> blocks : List.of(footer.dictionaries(), footer.batches())) {
            blocks.forEach(block -> ends.put(block.offset(), block.bodyOffset() + block.bodyLength()));
        }
        long schema = Framing.FILE_START;
        while (schema < Math.min(PADDING, messages.size() - PREFIX) && sizeAt(messages, schema) < 0) {
            schema += Long.BYTES;
        }
        for (long at = schema + PREFIX + Math.max(0, sizeAt(messages, schema)); at > 0; ) {
            Long end = ends.get(at);
            at = end != null ? end : endOfUnlisted(messages, at);
        }
    }

    /// Returns 0 where no message starts.
    private static long endOfUnlisted(Storage messages, long start) {
        int size = sizeAt(messages, start);
        Message message = size <= 0 ? null : decodeOrNull(ByteBuffer.wrap(messages.bytes(start + PREFIX, size)));
        if (message != null && message.header() instanceof Message.OfBatch) {
            throw new InvalidDataException("it leaves out the batch at " + Frame.place(start));
        }
        return message == null ? 0 : start + PREFIX + size + message.bodyLength();
    }

    /// The size of the metadata that a prefix here announces, or -1 if there is no prefix or no room.
    private static int sizeAt(Storage messages, long start) {
        long room = messages.size() - start - PREFIX;
        return room < 0 ? -1 : sizeAt(Framing.littleEndian(messages.bytes(start, PREFIX)), 0, room);
    }

    private static int sizeAt(ByteBuffer bytes, int at, long room) {
        int size = bytes.getInt(at + Integer.BYTES);
        return bytes.getInt(at) == Framing.CONTINUATION && size >= 0 && size <= room ? size : -1;
    }

    /// Only the first prefix is tried, which bounds the work.
    private static boolean holdsOne(byte[] bytes) {
        ByteBuffer words = Framing.littleEndian(bytes);
        for (int at = 0; at + PREFIX < bytes.length; at += Long.BYTES) {
            if (sizeAt(words, at, bytes.length - at - PREFIX) > PADDING / 2) {
                return startsAt(words.slice(at + PREFIX, bytes.length - at - PREFIX));
            }
        }
        return false;
    }

    private static @Nullable Message decodeOrNull(ByteBuffer bytes) {
        try {
            return Message.decode(bytes);
        } catch (InvalidDataException _) {
            return null;
        }
    }
}
