package dev.sagitta.codec.internal;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.List;

/// Compresses whole buffers of any size, on several threads where the format allows.
public interface Codec {
    static Codec lz4Frame() {
        return Lz4Frame.INSTANCE;
    }

    static Codec zstd() {
        return Zstd.INSTANCE;
    }

    /// The compressed form of a buffer that is not empty, in parts that follow one another.
    List<Buffer> compress(Buffer input, Scope scope);

    /// Expands untrusted input that must give exactly `size` bytes. A size that it cannot give is refused before
    /// anything is allocated.
    Buffer decompress(Buffer input, long size, Scope scope);
}
