package dev.sagitta.ipc.internal.read;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.io.Feed;
import dev.sagitta.core.internal.io.Storage;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.ipc.IpcFormat;
import dev.sagitta.ipc.internal.format.Footer;
import dev.sagitta.ipc.internal.format.Framing;
import dev.sagitta.ipc.internal.format.Message;
import dev.sagitta.ipc.internal.format.WireSchema;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/// Where each message of a source is: from the footer of a file, or from one pass over the headers of a stream.
///
/// @param dictionariesBefore for each batch of a stream, how many dictionary messages precede it
record Index(IpcFormat format, Footer footer, List<Integer> dictionariesBefore) {
    static Index of(Storage source, IpcFormat format) {
        return format == IpcFormat.FILE ? ofFile(source) : ofStream(new Frames(Feed.of(source)));
    }

    /// Reads the metadata of the batch or dictionary in `block`.
    static Frame frame(Storage source, Footer.Block block, Class<? extends Message.Header> expected) {
        // Touching a mapped page makes its neighbours resident too, up to megabytes for each batch.
        ByteBuffer head = Framing.littleEndian(source.unmapped().bytes(block.offset(), block.headLength()));
        int size = head.getInt();
        if (size == Framing.CONTINUATION) {
            size = head.getInt();
        }
        if (size <= 0 || size > head.remaining()) {
            throw new InvalidDataException("no message starts where the footer points");
        }
        Message message = Message.decode(head.limit(head.position() + size));
        if (!expected.isInstance(message.header()) || message.bodyLength() > block.bodyLength()) {
            throw new InvalidDataException("the message is not of the kind or size that the footer lists");
        }
        return new Frame(message, block, source.window(block.bodyOffset(), message.bodyLength()));
    }

    private static Index ofFile(Storage source) {
        long end = source.size() - Framing.FILE_END;
        ByteBuffer tail = end < Framing.FILE_START ? null : Framing.littleEndian(source.bytes(end, Framing.FILE_END));
        if (tail == null || !tail.slice(Integer.BYTES, Framing.MAGIC.length()).equals(Framing.magic())) {
            throw new InvalidDataException("the file is cut short or still being written: its " + source.size()
                    + " bytes start as an Arrow file but do not end with a footer");
        }
        int size = tail.getInt();
        if (size <= 0 || size > Math.min(end - Framing.FILE_START, Integer.MAX_VALUE - 8)) {
            throw new InvalidDataException("a footer of " + size + " bytes does not fit in the file")
                    .at(Frame.place(end));
        }
        if (!ByteBuffer.wrap(source.bytes(0, Framing.MAGIC.length())).equals(Framing.magic())) {
            throw new InvalidDataException("the file does not start with " + Framing.MAGIC);
        }
        try {
            Footer footer = Footer.decode(ByteBuffer.wrap(source.bytes(end - size, size)));
            long left = checkBlocks(footer.dictionaries(), "dictionary", end - size, end - size);
            checkBlocks(footer.batches(), "batch", end - size, left);
            requireOneFile(source, footer, end - size);
            SkippedBatches.refuseUnlisted(source.unmapped(), footer);
            return new Index(IpcFormat.FILE, footer, List.of());
        } catch (SagittaException e) {
            throw e.at("footer at " + Frame.place(end - size));
        }
    }

    /// After `cat a.arrow b.arrow`, the footer is that of the second file, but its positions point into the first.
    private static void requireOneFile(Storage source, Footer footer, long footerStart) {
        long listedEnd = 0;
        for (List<Footer.Block> blocks : List.of(footer.dictionaries(), footer.batches())) {
            for (Footer.Block block : blocks) {
                listedEnd = Math.max(listedEnd, block.bodyOffset() + block.bodyLength());
            }
        }
        // The last file starts this far in, less the end marker of its stream, if it has one.
        long shift = footerStart - listedEnd;
        int before = Long.BYTES + Framing.MAGIC.length();
        if (listedEnd > 0 && shift > before) {
            byte[] seam = source.bytes(shift - before, before + Framing.MAGIC.length());
            if (new String(seam, StandardCharsets.ISO_8859_1).contains(Framing.MAGIC.repeat(2))) {
                throw new InvalidDataException("several files are joined end to end, and it describes only the last");
            }
        }
    }

    /// Returns what is left of `room`, which stops blocks from naming the same bytes again and again.
    private static long checkBlocks(List<Footer.Block> blocks, String noun, long end, long room) {
        long left = room;
        for (int i = 0; i < blocks.size(); i++) {
            Footer.Block block = blocks.get(i);
            if (block.offset() < 0
                    || block.offset() > end
                    || block.headLength() < Long.BYTES
                    || block.bodyLength() < 0
                    || block.bodyLength() > end - block.bodyOffset()) {
                throw new InvalidDataException(noun + " " + i + " is said to have " + block.headLength() + " + "
                        + block.bodyLength() + " bytes from byte " + block.offset() + ", which the file does not hold");
            }
            left -= block.headLength() + block.bodyLength();
            if (left < 0) {
                throw new InvalidDataException("the messages that it lists overlap");
            }
        }
        return left;
    }

    private static Index ofStream(Frames frames) {
        Message first = frames.schema();
        List<Footer.Block> dictionaries = new ArrayList<>();
        List<Footer.Block> batches = new ArrayList<>();
        List<Integer> before = new ArrayList<>();
        try (Scope scope = Scope.open()) {
            for (Frame frame = frames.next(scope); frame != null; frame = frames.next(scope)) {
                if (frame.message().header() instanceof Message.OfDictionary) {
                    dictionaries.add(frame.block());
                } else {
                    batches.add(frame.block());
                    before.add(dictionaries.size());
                }
            }
        }
        WireSchema schema = ((Message.OfSchema) first.header()).schema();
        return new Index(
                IpcFormat.STREAM, new Footer(first.version(), schema, dictionaries, batches, first.metadata()), before);
    }
}
