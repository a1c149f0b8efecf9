package dev.sagitta.ipc;

/// How the buffers of a file or stream are compressed.
public enum Compression {
    /// The only choice that can be mapped without copying.
    NONE,
    /// LZ4 frames: fast.
    LZ4,
    /// Zstandard: smaller.
    ZSTD
}
