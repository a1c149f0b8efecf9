package dev.sagitta.ipc.internal.format;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.sagitta.codec.internal.Codec;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.ipc.Compression;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.RecordBatch;

/// Where the arrays of a batch or dictionary are in its body.
///
/// @param nodes a length and a null count for each array
/// @param buffers an offset and a length for each buffer
/// @param dataBufferCounts the number of data buffers of each view array
@SuppressWarnings("ArrayRecordComponent") // Never compared, and a batch can have thousands of each.
public record BatchHeader(long rows, long[] nodes, long[] buffers, long[] dataBufferCounts, Compression compression) {
    private static final int PAIR = 2 * Long.BYTES;

    /// `otherwise` is the compression that the message's metadata names.
    static BatchHeader decode(RecordBatch flat, long bodyLength, Compression otherwise, FlatInput input) {
        if (flat.length() < 0) {
            throw FlatInput.damaged("the number of rows is " + flat.length());
        }
        long[] nodes = new long[2 * input.count(flat.nodesLength(), PAIR)];
        FieldNode node = new FieldNode();
        for (int i = 0; i < nodes.length; i += 2) {
            nodes[i] = flat.nodes(node, i / 2).length();
            nodes[i + 1] = node.nullCount();
        }
        long[] buffers = new long[2 * input.count(flat.buffersLength(), PAIR)];
        var buffer = new org.apache.arrow.flatbuf.Buffer();
        for (int i = 0; i < buffers.length; i += 2) {
            buffers[i] = flat.buffers(buffer, i / 2).offset();
            buffers[i + 1] = buffer.length();
        }
        checkRanges(buffers, bodyLength);
        long[] counts = new long[input.count(flat.variadicBufferCountsLength(), Long.BYTES)];
        for (int i = 0; i < counts.length; i++) {
            counts[i] = flat.variadicBufferCounts(i);
        }
        BodyCompression compression = flat.compression();
        return new BatchHeader(
                flat.length(), nodes, buffers, counts, compression == null ? otherwise : codec(compression));
    }

    /// Where the last buffer ends in the body.
    public long usedBytes() {
        long end = 0;
        for (int i = 0; i < buffers.length; i += 2) {
            end = buffers[i + 1] == 0 ? end : Math.max(end, buffers[i] + buffers[i + 1]);
        }
        return end;
    }

    int encode(FlatBufferBuilder out) {
        RecordBatch.startNodesVector(out, nodes.length / 2);
        int nodeVector = endPairs(out, nodes);
        RecordBatch.startBuffersVector(out, buffers.length / 2);
        int bufferVector = endPairs(out, buffers);
        int counts =
                dataBufferCounts.length == 0 ? 0 : RecordBatch.createVariadicBufferCountsVector(out, dataBufferCounts);
        byte codec = compression == Compression.ZSTD ? CompressionType.ZSTD : CompressionType.LZ4_FRAME;
        int packing = compression == Compression.NONE
                ? 0
                : BodyCompression.createBodyCompression(out, codec, BodyCompressionMethod.BUFFER);
        return RecordBatch.createRecordBatch(out, rows, nodeVector, bufferVector, packing, counts);
    }

    /// The codec's classes load only once a file needs them.
    public static Codec codec(Compression compression) {
        return compression == Compression.ZSTD ? Codec.zstd() : Codec.lz4Frame();
    }

    private static int endPairs(FlatBufferBuilder out, long[] pairs) {
        for (int i = pairs.length - 1; i >= 0; i--) {
            out.putLong(pairs[i]);
        }
        return out.endVector();
    }

    private static void checkRanges(long[] buffers, long bodyLength) {
        long total = 0;
        for (int i = 0; i < buffers.length; i += 2) {
            long offset = buffers[i];
            long length = buffers[i + 1];
            if (length != 0 && (offset < 0 || length < 0 || length > bodyLength - offset)) {
                throw new InvalidDataException("buffer " + i / 2 + ", of " + length + " bytes at " + offset
                        + ", does not fit in a body of " + bodyLength);
            }
            // Otherwise a small file could have the same bytes read and checked without end.
            if (length > bodyLength - total) {
                throw new InvalidDataException(
                        "the buffers overlap: together they pass the body's " + bodyLength + " bytes");
            }
            total += length;
        }
    }

    private static Compression codec(BodyCompression flat) {
        if (flat.method() != BodyCompressionMethod.BUFFER) {
            throw new InvalidDataException("the compression method number " + flat.method() + " is unknown");
        }
        return switch (flat.codec()) {
            case CompressionType.LZ4_FRAME -> Compression.LZ4;
            case CompressionType.ZSTD -> Compression.ZSTD;
            default -> throw new InvalidDataException("the codec number " + flat.codec() + " is unknown");
        };
    }
}
