package dev.sagitta.parquet;

/// How the pages of a written file are compressed. Brotli and Hadoop's LZ4 can be read too.
public enum ParquetCompression {
    NONE,
    /// Fast, and read everywhere.
    SNAPPY,
    /// Smaller.
    ZSTD,
    /// Slow to write.
    GZIP,
    /// The fastest to read. Parquet calls it `LZ4_RAW`.
    LZ4
}
