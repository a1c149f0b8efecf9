package dev.sagitta.text.internal.write;

import dev.sagitta.codec.internal.Codec;
import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.io.Encoder;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.core.internal.io.Sink;
import dev.sagitta.core.internal.loop.Pipeline;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.text.CsvWriteOptions;
import dev.sagitta.text.JsonWriteOptions;
import dev.sagitta.text.TextCompression;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StructType;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;

/// Makes lines on all threads, and writes them in order. Each piece is compressed by itself, and every decoder joins
/// such pieces.
public final class TextEncoder implements Encoder {
    private static final byte[] EMPTY_ZSTD_FRAME = HexFormat.of().parseHex("28b52ffd2000010000");

    private final Lines lines;
    private final TextCompression compression;
    private final Sink sink;
    private boolean hasRows;

    private record Piece(List<Buffer> parts, Scope scope) {}

    private TextEncoder(Lines lines, TextCompression compression, Sink sink) {
        this.lines = lines;
        this.compression = compression;
        this.sink = sink;
    }

    public static Function<Sink, Encoder> csv(Schema schema, CsvWriteOptions options, Origin origin) {
        schema.fields().forEach(field -> Nesting.requireDistinctKeys(field.type()));
        return sink -> new TextEncoder(new CsvLines(schema, options, origin), options.compression(), sink);
    }

    public static Function<Sink, Encoder> json(Schema schema, JsonWriteOptions options) {
        Nesting.requireDistinctKeys(new StructType(schema.fields()));
        return sink -> new TextEncoder(new JsonLines(options.array()), options.compression(), sink);
    }

    @Override
    public void start() {
        send(piece(lines::head));
        sink.flush();
    }

    @Override
    public void write(List<ArrayData> batches, Metadata metadata) {
        List<ArrayData> filled = new ArrayList<>(batches);
        filled.removeIf(batch -> batch.length() == 0);
        if (filled.isEmpty()) {
            return;
        }
        send(piece(lines.release(false)));
        ArrayData last = lines.holdBack(filled.removeLast());
        if (last.length() > 0) {
            filled.add(last);
        }
        boolean atTop = !hasRows;
        hasRows = true;
        Slices<Piece> slices =
                new Slices<>(filled, (rows, first) -> piece(scope -> lines.rows(rows, atTop && first, scope)));
        int window = 2 * ExecutionContext.current().threads();
        try (Pipeline<Piece> pipeline = new Pipeline<>(slices, window, true, piece -> piece.scope.close())) {
            for (Piece piece = pipeline.next(); piece != null; piece = pipeline.next()) {
                send(piece);
            }
        }
        sink.flush();
    }

    @Override
    public void flush() {
        send(piece(lines.release(true)));
        sink.flush();
    }

    @Override
    public long footerBytes() {
        return lines.tail().length();
    }

    @Override
    public void finish() {
        // First, so that a listener which throws leaves nothing that passes for whole.
        lines.report();
        send(piece(lines.release(true) + lines.tail()));
        if (sink.position() == 0 && compression == TextCompression.ZSTD) {
            sink.write(ByteBuffer.wrap(EMPTY_ZSTD_FRAME));
        } else if (sink.position() == 0 && compression == TextCompression.GZIP) {
            try (Scope scope = Scope.open()) {
                Codec.gzip().compress(Buffer.EMPTY, scope).forEach(sink::write);
            }
        }
    }

    /// Compressed output also stops inside a piece.
    @Override
    public void breakOff() {
        if (sink.isLive()) {
            Piece piece = piece(lines.brokenTail());
            try (Scope _ = piece.scope) {
                Buffer bytes = piece.parts.getFirst();
                sink.write(bytes.slice(0, bytes.size() - (compression == TextCompression.NONE ? 0 : 1)));
                sink.flush();
            }
        }
    }

    @Override
    public void close() {}

    private Piece piece(String text) {
        return piece(scope -> scope.copyOf(MemorySegment.ofArray(Ascii.bytes(text))));
    }

    private Piece piece(Function<Scope, Buffer> text) {
        try (Scope scratch = Scope.open()) {
            Buffer plain = text.apply(scratch);
            List<Buffer> parts = switch (plain.size() == 0 ? TextCompression.NONE : compression) {
                case NONE -> List.of(plain);
                case GZIP -> Codec.gzip().compress(plain, scratch);
                case ZSTD -> Codec.zstd().compress(plain, scratch);
            };
            Scope scope = Scope.open();
            parts.forEach(scope::hold);
            return new Piece(parts, scope);
        }
    }

    private void send(Piece piece) {
        try (Scope _ = piece.scope) {
            piece.parts.forEach(sink::write);
        }
    }
}
