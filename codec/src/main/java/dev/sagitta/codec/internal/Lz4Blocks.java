package dev.sagitta.codec.internal;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import io.airlift.compress.v3.lz4.Lz4Compressor;
import java.util.List;

/// LZ4 without frames: one bare block, or Hadoop's series of blocks behind big-endian sizes.
enum Lz4Blocks implements Codec {
    BARE,
    HADOOP;

    @Override
    public List<Buffer> compress(Buffer input, Scope scope) {
        if (this == HADOOP) {
            throw new ArgumentException("Hadoop's LZ4 can be read, but not written");
        }
        Lz4Compressor compressor = Lz4Compressor.create();
        Buffer output = scope.allocate(compressor.maxCompressedLength(Math.toIntExact(input.size())));
        return List.of(output.slice(0, compressor.compress(input.view(), output.view())));
    }

    @Override
    public Buffer decompress(Buffer input, long size, Scope scope) {
        Cursor cursor = new Cursor(input, "LZ4");
        Buffer output = cursor.allocate(size, Lz4Block.GREATEST_RATIO, scope);
        if (!(this == HADOOP && expandSeries(input, output)) && Lz4Block.decompress(input, output, 0) != size) {
            throw cursor.wrongSize(size);
        }
        return output;
    }

    /// Each part has its expanded size, and then as many blocks, each with its own size, as it takes.
    private static boolean expandSeries(Buffer input, Buffer output) {
        long done = 0;
        long partEnd = 0;
        long at = 0;
        while (input.size() - at >= Integer.BYTES) {
            long size =
                    Integer.toUnsignedLong(Integer.reverseBytes(input.from(at).getInt(0)));
            at += Integer.BYTES;
            if (done == partEnd) {
                partEnd += size;
                continue;
            }
            if (partEnd > output.size() || size > input.size() - at) {
                return false;
            }
            long expanded = Lz4Block.decompress(input.slice(at, size), output.slice(done, partEnd - done), 0);
            if (expanded < 0) {
                return false;
            }
            done += expanded;
            at += size;
        }
        return at == input.size() && done == output.size();
    }
}
