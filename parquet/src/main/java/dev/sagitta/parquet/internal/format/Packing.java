package dev.sagitta.parquet.internal.format;

import dev.sagitta.codec.internal.Codec;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.List;

/// How the pages of a column chunk are compressed.
public enum Packing {
    UNCOMPRESSED,
    SNAPPY,
    GZIP,
    LZO,
    BROTLI,
    LZ4,
    ZSTD,
    LZ4_RAW;

    /// In parts that follow one another.
    public List<Buffer> compress(Buffer page, Scope scope) {
        return this == UNCOMPRESSED || page.size() == 0 ? List.of(page) : codec().compress(page, scope);
    }

    /// Nothing stands for nothing, which is no valid input for most codecs.
    public Buffer decompress(Buffer stored, long size, Scope scope) {
        return this == UNCOMPRESSED ? stored : size == 0 ? Buffer.EMPTY : codec().decompress(stored, size, scope);
    }

    private Codec codec() {
        return switch (this) {
            case SNAPPY -> Codec.snappy();
            case GZIP -> Codec.gzip();
            case BROTLI -> Codec.brotli();
            case LZ4 -> Codec.lz4Hadoop();
            case ZSTD -> Codec.zstd();
            case LZ4_RAW -> Codec.lz4Block();
            default -> throw new InvalidDataException("it is compressed with " + this + ", which is not supported");
        };
    }
}
