package dev.sagitta.ipc;

import dev.sagitta.array.ChunkedArray;
import dev.sagitta.ipc.internal.format.BatchHeader;
import dev.sagitta.ipc.internal.format.Framing;
import dev.sagitta.ipc.internal.format.Message;
import dev.sagitta.ipc.internal.format.WireSchema;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.LongStream;

/// Builds streams that our writer would never make.
final class Crafted {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    Crafted() {}

    Crafted(DataType type) {
        this(WireSchema.of(Schema.of(Field.of("x", type))), 5);
    }

    Crafted(WireSchema schema, int version) {
        message(Message.of(new Message.OfSchema(schema), 0, Metadata.EMPTY), version);
    }

    Crafted message(ByteBuffer metadata) {
        byte[] padded = new byte[Math.ceilDiv(metadata.remaining(), 8) * 8];
        metadata.get(padded, 0, metadata.remaining());
        bytes.writeBytes(Framing.prefix(padded.length).array());
        bytes.writeBytes(padded);
        return this;
    }

    Crafted message(Message message, int version) {
        ByteBuffer metadata = message.encode();
        int root = metadata.position() + metadata.getInt(metadata.position());
        int versionField = metadata.getShort(root - metadata.getInt(root) + 4);
        return message(metadata.putShort(root + versionField, (short) (version - 1)));
    }

    /// `nodes` has a length and a null count for each array.
    Crafted batch(long[] nodes, byte[]... buffers) {
        return batch(5, Compression.NONE, Metadata.EMPTY, new long[0], nodes, buffers);
    }

    Crafted batch(
            int version, Compression codec, Metadata metadata, long[] dataBuffers, long[] nodes, byte[]... buffers) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        long[] ranges = new long[2 * buffers.length];
        for (int i = 0; i < buffers.length; i++) {
            ranges[2 * i] = body.size();
            ranges[2 * i + 1] = buffers[i].length;
            body.writeBytes(Arrays.copyOf(buffers[i], Math.ceilDiv(buffers[i].length, 8) * 8));
        }
        BatchHeader header = new BatchHeader(nodes[0], nodes, ranges, dataBuffers, codec);
        message(Message.of(new Message.OfBatch(header), body.size(), metadata), version);
        bytes.writeBytes(body.toByteArray());
        return this;
    }

    byte[] bytes() {
        return bytes.toByteArray();
    }

    List<Object> values() {
        ChunkedArray column = Ipc.read(bytes()).toTable().column(0);
        return LongStream.range(0, column.length()).mapToObj(column::getObject).toList();
    }

    static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits.replace(" ", ""));
    }

    static byte[] ints(int... values) {
        ByteBuffer bytes = Framing.littleEndian(new byte[4 * values.length]);
        bytes.asIntBuffer().put(values);
        return bytes.array();
    }
}
