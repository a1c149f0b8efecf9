package dev.sagitta.codec.internal;

import io.airlift.compress.v3.zstd.ZstdInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;

/// How a whole file is compressed.
public enum Packing {
    NONE,
    GZIP,
    ZSTD;

    private static final int STEP = 1 << 16;

    /// What a file's first four bytes say.
    public static Packing of(byte[] first) {
        String mark = HexFormat.of().formatHex(first);
        // A Zstandard file may also start with a frame to skip.
        boolean zstd = mark.equals("28b52ffd") || (mark.startsWith("5") && mark.endsWith("2a4d18"));
        return mark.startsWith("1f8b") ? GZIP : zstd ? ZSTD : NONE;
    }

    public InputStream unpacked(InputStream packed) throws IOException {
        return switch (this) {
            case NONE -> packed;
            case GZIP -> new WholeGzip(packed, STEP);
            case ZSTD -> ZstdInputStream.create(packed);
        };
    }
}
