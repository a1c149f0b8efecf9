package dev.sagitta.ipc.internal.format;

import com.google.flatbuffers.FlatBufferBuilder;
import com.google.flatbuffers.Table;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.ipc.Compression;
import dev.sagitta.type.Metadata;
import java.nio.ByteBuffer;
import java.util.Locale;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;

/// The metadata of one message, without its framing or body.
///
/// @param version 4 or 5
public record Message(int version, Header header, long bodyLength, Metadata metadata) {
    private static final String OLD_COMPRESSION_KEY = "ARROW:experimental_compression";

    public sealed interface Header {}

    public record OfSchema(WireSchema schema) implements Header {}

    public record OfBatch(BatchHeader batch) implements Header {}

    public record OfDictionary(long id, boolean delta, BatchHeader batch) implements Header {}

    /// A message to write, in the current version.
    public static Message of(Header header, long bodyLength, Metadata metadata) {
        return new Message(5, header, bodyLength, metadata);
    }

    public static Message decode(ByteBuffer bytes) {
        return FlatInput.decode(bytes, Message::decode);
    }

    public ByteBuffer encode() {
        FlatBufferBuilder out = new FlatBufferBuilder(512);
        byte kind;
        int content;
        if (header instanceof OfBatch(BatchHeader batch)) {
            kind = MessageHeader.RecordBatch;
            content = batch.encode(out);
        } else if (header instanceof OfDictionary(long id, boolean delta, BatchHeader batch)) {
            kind = MessageHeader.DictionaryBatch;
            content = DictionaryBatch.createDictionaryBatch(out, id, batch.encode(out), delta);
        } else {
            kind = MessageHeader.Schema;
            content = SchemaEncoder.schema(out, ((OfSchema) header).schema);
        }
        out.finish(org.apache.arrow.flatbuf.Message.createMessage(
                out, MetadataVersion.V5, kind, content, bodyLength, SchemaEncoder.metadata(out, metadata)));
        return out.dataBuffer();
    }

    private static Message decode(FlatInput input) {
        var flat = org.apache.arrow.flatbuf.Message.getRootAsMessage(input.bytes());
        int version = FlatInput.version(flat.version());
        long bodyLength = flat.bodyLength();
        if (bodyLength < 0) {
            throw FlatInput.damaged("the body's length is " + bodyLength);
        }
        Metadata metadata = input.metadata(flat.customMetadataLength(), flat::customMetadata);
        Compression named = Compression.NONE;
        if (version == 4) {
            named = oldCompression(metadata.get(OLD_COMPRESSION_KEY).orElse("uncompressed"));
            metadata = metadata.without(OLD_COMPRESSION_KEY);
        }
        Header header = switch (flat.headerType()) {
            case MessageHeader.Schema ->
                new OfSchema(SchemaDecoder.decode(header(flat, new org.apache.arrow.flatbuf.Schema()), input));
            case MessageHeader.RecordBatch ->
                new OfBatch(BatchHeader.decode(header(flat, new RecordBatch()), bodyLength, named, input));
            case MessageHeader.DictionaryBatch -> {
                DictionaryBatch dictionary = header(flat, new DictionaryBatch());
                RecordBatch values = FlatInput.required(dictionary.data(), "the dictionary's data");
                yield new OfDictionary(
                        dictionary.id(), dictionary.isDelta(), BatchHeader.decode(values, bodyLength, named, input));
            }
            case MessageHeader.Tensor, MessageHeader.SparseTensor ->
                throw new InvalidDataException("the message is a tensor, not part of a table");
            default -> throw FlatInput.damaged("the kind of message, " + flat.headerType() + ", is unknown");
        };
        return new Message(version, header, bodyLength, metadata);
    }

    private static <T extends Table> T header(org.apache.arrow.flatbuf.Message flat, T table) {
        FlatInput.required(flat.header(table), "the header");
        return table;
    }

    private static Compression oldCompression(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "uncompressed" -> Compression.NONE;
            case "lz4", "lz4_frame" -> Compression.LZ4;
            case "zstd" -> Compression.ZSTD;
            default -> throw new InvalidDataException("the codec \"" + name + "\" is unknown");
        };
    }
}
