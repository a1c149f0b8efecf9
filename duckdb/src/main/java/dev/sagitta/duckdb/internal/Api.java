package dev.sagitta.duckdb.internal;

import dev.sagitta.adbc.DatabaseException;
import dev.sagitta.adbc.internal.Foreign;
import dev.sagitta.adbc.internal.Resources;
import dev.sagitta.core.SagittaException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.ref.Reference;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Calls version 2 of DuckDB's C API, by names without their `duckdb_v2_`. Each function there returns a code, and
/// ends with the place for its answer, if it has one, and that for an error. One of these serves one thread at a time.
@SuppressWarnings("restricted")
public final class Api {
    private static final Map<String, Long> FUNCTIONS = new ConcurrentHashMap<>();
    private static @Nullable Path file;
    private static @Nullable SymbolLookup symbols;

    private final MemorySegment places = Arena.ofAuto().allocate(ValueLayout.JAVA_LONG, 3);

    /// Where the library is. It is unpacked on the first call.
    public static synchronized Path library() {
        if (file == null) {
            file = Library.file();
        }
        return file;
    }

    void run(String name, long... arguments) {
        long error = places.address();
        long[] all = Arrays.copyOf(arguments, arguments.length + 1);
        all[arguments.length] = error;
        Foreign.setWord(error, 0, 0);
        if ((int) Foreign.call(function(name), all) != 0) {
            Foreign.call(function("error_info_get_text"), Foreign.word(error, 0), answer());
            String message = new String(bytesAt(answer()), StandardCharsets.UTF_8);
            Foreign.call(function("error_info_destroy"), error);
            throw failure(message);
        }
        // DuckDB writes to the places, which the collector would free with this object.
        Reference.reachabilityFence(this);
    }

    /// The answer: a handle, or the bits of a number, with zeros above a narrow one.
    long get(String name, long... arguments) {
        long[] all = Arrays.copyOf(arguments, arguments.length + 1);
        all[arguments.length] = answer();
        Foreign.setWord(answer(), 0, 0);
        Foreign.setWord(answer(), 1, 0);
        run(name, all);
        long answer = Foreign.word(answer(), 0);
        Reference.reachabilityFence(this);
        return answer;
    }

    /// An answer that is text.
    String text(String name, long... arguments) {
        get(name, arguments);
        return new String(bytesAt(answer()), StandardCharsets.UTF_8);
    }

    /// An answer that is a handle of some kind, and is destroyed with the resources.
    long own(Resources resources, String kind, String name, long... arguments) {
        long handle = get(name, arguments);
        resources.onClose(() -> destroy(kind, handle));
        return handle;
    }

    static void destroy(String kind, long handle) {
        try (Arena arena = Arena.ofConfined()) {
            Foreign.call(function(kind + "_destroy"), Foreign.words(arena, handle));
        }
    }

    /// An array of the API's strings, each an address and a length.
    static long strings(Arena arena, String... texts) {
        return bytes(
                arena,
                Stream.of(texts)
                        .map(text -> text.getBytes(StandardCharsets.UTF_8))
                        .toArray(byte[][]::new));
    }

    static long bytes(Arena arena, byte[]... values) {
        return Foreign.words(
                arena,
                Stream.of(values)
                        .flatMapToLong(value -> LongStream.of(
                                arena.allocateFrom(ValueLayout.JAVA_BYTE, value).address(), value.length))
                        .toArray());
    }

    static DatabaseException failure(String message) {
        return new DatabaseException(message, DatabaseException.Status.UNKNOWN, null, 0);
    }

    static long function(String name) {
        return FUNCTIONS.computeIfAbsent(name, Api::find);
    }

    private long answer() {
        return places.address() + Long.BYTES;
    }

    private static byte[] bytesAt(long string) {
        return Foreign.MEMORY
                .asSlice(Foreign.word(string, 0), Foreign.word(string, 1))
                .toArray(ValueLayout.JAVA_BYTE);
    }

    private static synchronized long find(String name) {
        if (symbols == null) {
            try {
                symbols = SymbolLookup.libraryLookup(library(), Arena.global());
            } catch (IllegalArgumentException e) {
                throw new SagittaException(
                        "cannot load DuckDB from " + library() + "; set XDG_CACHE_HOME to a folder"
                                + " that programs may run from",
                        e);
            }
        }
        return symbols.find("duckdb_v2_" + name)
                .orElseThrow(() -> new SagittaException("this duckdb_jdbc has no duckdb_v2_" + name + "; use 2.0"))
                .address();
    }
}
