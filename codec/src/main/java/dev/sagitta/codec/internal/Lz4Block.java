package dev.sagitta.codec.internal;

import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.memory.Buffer;
import io.airlift.compress.v3.internal.NativeLoader;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/// Single LZ4 blocks, whose matches may reach back into the bytes before them.
final class Lz4Block {
    /// The furthest back that a match can reach.
    static final int WINDOW = 1 << 16;

    static final int GREATEST_RATIO = 255;

    private static final int SHORTEST_MATCH = 4;
    private static final int LONG_RUN = 15;

    private static final long BYTES_BEFORE_LOADING = 32 << 10;
    private static final AtomicLong EXPANDED = new AtomicLong();

    private Lz4Block() {}

    /// Expands a block into `output` after its first `history` bytes. Returns the bytes added, or a negative number.
    static long decompress(Buffer input, Buffer output, int history) {
        // Loading the library takes longer than decoding a little without it.
        boolean early =
                EXPANDED.get() < BYTES_BEFORE_LOADING && EXPANDED.addAndGet(input.size()) < BYTES_BEFORE_LOADING;
        MethodHandle library = early ? null : Library.DECOMPRESS;
        if (library == null) {
            return decompressInJava(input, output, history);
        }
        try {
            return (int) library.invokeExact(
                    input.address(),
                    output.address() + history,
                    (int) input.size(),
                    (int) output.size() - history,
                    output.address(),
                    history);
        } catch (Throwable e) {
            throw new SagittaException("could not call liblz4", e);
        }
    }

    /// For platforms without the library. The Java decoder in aircompressor cannot look back at earlier blocks.
    static long decompressInJava(Buffer input, Buffer output, int history) {
        long in = 0;
        long out = history;
        try {
            while (true) {
                int token = input.getByte(in++) & 0xFF;
                long literals = runLength(token >> 4, input, in);
                in += extraBytes(literals);
                input.copyTo(in, output, out, literals);
                in += literals;
                out += literals;
                if (in == input.size()) {
                    return out - history;
                }
                int distance = (input.getByte(in++) & 0xFF) | (input.getByte(in++) & 0xFF) << Byte.SIZE;
                long match = runLength(token & LONG_RUN, input, in);
                in += extraBytes(match);
                if (distance == 0) {
                    return -1;
                }
                // Each copy doubles what the next can take from a match that overlaps itself.
                for (long from = out - distance, end = out + SHORTEST_MATCH + match, step; out < end; out += step) {
                    step = Math.min(out - from, end - out);
                    output.copyTo(from, output, out, step);
                }
            }
        } catch (IndexOutOfBoundsException _) {
            return -1;
        }
    }

    private static long runLength(int inToken, Buffer input, long at) {
        long length = inToken;
        for (int more = inToken == LONG_RUN ? 0xFF : 0; more == 0xFF; length += more) {
            more = input.getByte(at++) & 0xFF;
        }
        return length;
    }

    private static long extraBytes(long runLength) {
        return runLength < LONG_RUN ? 0 : (runLength - LONG_RUN) / 0xFF + 1;
    }

    /// The liblz4 that comes with aircompressor, which has no wrapper for linked blocks.
    private static final class Library {
        static final @Nullable MethodHandle DECOMPRESS = link();

        @SuppressWarnings("restricted")
        private static @Nullable MethodHandle link() {
            ValueLayout address = ValueLayout.JAVA_LONG;
            ValueLayout size = ValueLayout.JAVA_INT;
            try {
                return Linker.nativeLinker()
                        .downcallHandle(
                                NativeLoader.loadLibrary("lz4").findOrThrow("LZ4_decompress_safe_usingDict"),
                                FunctionDescriptor.of(size, address, address, size, size, address, size));
            } catch (LinkageError | IllegalCallerException _) {
                return null;
            }
        }
    }
}
