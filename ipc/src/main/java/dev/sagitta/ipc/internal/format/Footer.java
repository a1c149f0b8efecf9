package dev.sagitta.ipc.internal.format;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.sagitta.type.Metadata;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.arrow.flatbuf.MetadataVersion;

/// The index at the end of a file.
///
/// @param version 4 or 5
public record Footer(int version, WireSchema schema, List<Block> dictionaries, List<Block> batches, Metadata metadata) {
    private static final int BLOCK_SIZE = 24;

    /// Where a message is. `headLength` counts its prefix, metadata and padding.
    public record Block(long offset, int headLength, long bodyLength) {
        public long bodyOffset() {
            return offset + headLength;
        }
    }

    public static Footer decode(ByteBuffer bytes) {
        return FlatInput.decode(bytes, input -> {
            var flat = org.apache.arrow.flatbuf.Footer.getRootAsFooter(input.bytes());
            return new Footer(
                    // Early writers left the footer's version out. Each message still has its own.
                    flat.version() == MetadataVersion.V1 ? 4 : FlatInput.version(flat.version()),
                    SchemaDecoder.decode(FlatInput.required(flat.schema(), "the schema"), input),
                    blocks(input.count(flat.dictionariesLength(), BLOCK_SIZE), flat::dictionaries),
                    blocks(input.count(flat.recordBatchesLength(), BLOCK_SIZE), flat::recordBatches),
                    input.metadata(flat.customMetadataLength(), flat::customMetadata));
        });
    }

    public ByteBuffer encode() {
        FlatBufferBuilder out = new FlatBufferBuilder(1024);
        out.finish(org.apache.arrow.flatbuf.Footer.createFooter(
                out,
                MetadataVersion.V5,
                SchemaEncoder.schema(out, schema),
                blocks(out, dictionaries),
                blocks(out, batches),
                SchemaEncoder.metadata(out, metadata)));
        return out.dataBuffer();
    }

    private static List<Block> blocks(int count, IntFunction<org.apache.arrow.flatbuf.Block> flat) {
        List<Block> blocks = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            var block = flat.apply(i);
            blocks.add(new Block(block.offset(), block.metaDataLength(), block.bodyLength()));
        }
        return blocks;
    }

    private static int blocks(FlatBufferBuilder out, List<Block> blocks) {
        out.startVector(BLOCK_SIZE, blocks.size(), Long.BYTES);
        for (Block block : blocks.reversed()) {
            org.apache.arrow.flatbuf.Block.createBlock(out, block.offset, block.headLength, block.bodyLength);
        }
        return out.endVector();
    }
}
