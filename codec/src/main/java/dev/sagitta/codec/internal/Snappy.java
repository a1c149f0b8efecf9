package dev.sagitta.codec.internal;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import io.airlift.compress.v3.snappy.SnappyCompressor;
import io.airlift.compress.v3.snappy.SnappyDecompressor;
import java.util.List;

/// One block of Snappy, without framing.
enum Snappy implements Codec {
    INSTANCE;

    private static final int GREATEST_RATIO = 22;

    @Override
    public List<Buffer> compress(Buffer input, Scope scope) {
        SnappyCompressor compressor = SnappyCompressor.create();
        Buffer output = scope.allocate(compressor.maxCompressedLength(Math.toIntExact(input.size())));
        return List.of(output.slice(0, compressor.compress(input.view(), output.view())));
    }

    @Override
    public Buffer decompress(Buffer input, long size, Scope scope) {
        Cursor cursor = new Cursor(input, "Snappy");
        Buffer output = cursor.allocate(size, GREATEST_RATIO, scope);
        long expanded;
        try {
            expanded = SnappyDecompressor.create().decompress(input.view(), output.view());
        } catch (RuntimeException _) {
            throw cursor.damaged("it is malformed or expands past the " + size + " bytes declared");
        }
        if (expanded != size) {
            throw cursor.wrongSize(size);
        }
        return output;
    }
}
