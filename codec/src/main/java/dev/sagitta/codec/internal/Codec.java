package dev.sagitta.codec.internal;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.List;

/// Compresses whole buffers, on several threads where the format allows. Only frames may pass 2 GiB.
public interface Codec {
    static Codec lz4Frame() {
        return Lz4Frame.INSTANCE;
    }

    static Codec zstd() {
        return Zstd.INSTANCE;
    }

    static Codec lz4Block() {
        return Lz4Blocks.BARE;
    }

    /// Also reads a bare block, which some writers give under the same name.
    static Codec lz4Hadoop() {
        return Lz4Blocks.HADOOP;
    }

    static Codec snappy() {
        return Snappy.INSTANCE;
    }

    static Codec gzip() {
        return Streams.GZIP;
    }

    /// It only decompresses.
    static Codec brotli() {
        return Streams.BROTLI;
    }

    /// The compressed form of a buffer that is not empty, in parts that follow one another.
    List<Buffer> compress(Buffer input, Scope scope);

    /// Expands untrusted input that must give exactly `size` bytes. A size that it cannot give is refused before
    /// anything is allocated.
    Buffer decompress(Buffer input, long size, Scope scope);
}
