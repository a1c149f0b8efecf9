package dev.sagitta.codec.internal;

import dev.sagitta.core.internal.memory.Buffer;
import io.airlift.compress.v3.xxhash.XxHash64Hasher;

/// The hashes that come with the library of codecs.
public final class Hashes {
    private Hashes() {}

    /// With the seed 0.
    public static long xxHash64(Buffer bytes) {
        return XxHash64Hasher.hash(bytes.view());
    }
}
