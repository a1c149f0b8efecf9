package dev.sagitta.text.internal.input;

import dev.sagitta.core.ClosedException;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.io.Feed;
import dev.sagitta.core.internal.io.Storage;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Content;
import dev.sagitta.core.internal.memory.Scope;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Text as UTF-8, however it is stored.
public sealed interface Input {
    /// How much of a stream is seen before its first batch goes out.
    int SAMPLE_BYTES = 8 << 20;

    /// A regular file, which is open only during a pass.
    static Input of(Path file, Charset encoding) {
        return new OfFile(file, encoding);
    }

    /// It is valid while `scope` is open.
    static Input of(Feed feed, Charset encoding, Scope scope) {
        Scope open = Scope.lasting();
        // A stream of batches may outlive `scope`.
        Buffer closer = scope.adopt(0, 0, open::close);
        InputStream bytes = Decoded.of(open.hold(feed), encoding, open);
        byte[] head = reading(() -> bytes.readNBytes(SAMPLE_BYTES));
        return head.length < SAMPLE_BYTES ? new Stored(Storage.of(head)) : new Once(head, bytes, closer);
    }

    /// The first bytes, up to [#SAMPLE_BYTES].
    default byte[] head(int length) {
        try (Scope scope = Scope.open()) {
            return open(scope).peek(0, length);
        }
    }

    Cursor open(Scope scope);

    /// A file that can be read at any position as [Stored], so that it is opened once, for as long as `scope` is.
    default Input shared(Scope scope) {
        return this instanceof OfFile && open(scope) instanceof StorageCursor(Storage storage)
                ? new Stored(storage)
                : this;
    }

    /// The length of the byte-order mark that Excel puts first, or 0.
    static int markLength(byte[] head) {
        byte[] mark = "\ufeff".getBytes(StandardCharsets.UTF_8);
        return Arrays.equals(mark, Arrays.copyOf(head, mark.length)) ? mark.length : 0;
    }

    @FunctionalInterface
    interface Read<T> {
        T run() throws IOException;
    }

    static <T> T reading(Read<T> work) {
        try {
            return work.run();
        } catch (SagittaException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // A failure of the device comes from the feed as a SagittaException, so this is a decompressor's.
            throw new InvalidDataException(
                    "its compressed data is "
                            + (e instanceof EOFException ? "cut short" : "damaged: " + e.getMessage()),
                    e);
        }
    }

    record OfFile(Path file, Charset encoding) implements Input {
        @Override
        public Cursor open(Scope scope) {
            Feed feed = Feed.open(file, scope);
            return Decoded.isPlain(feed, encoding)
                    ? new StorageCursor(feed.rest(scope))
                    : new StreamCursor(Decoded.of(feed, encoding, scope));
        }
    }

    record Stored(Storage storage) implements Input {
        @Override
        public Cursor open(Scope scope) {
            return new StorageCursor(scope.hold(storage));
        }
    }

    /// A long stream, which has only one pass.
    final class Once implements Input {
        private final byte[] head;
        private final Content closer;
        private @Nullable InputStream rest;

        private Once(byte[] head, InputStream rest, Content closer) {
            this.head = head;
            this.closer = closer;
            this.rest = rest;
        }

        @Override
        public byte[] head(int length) {
            return Arrays.copyOf(head, Math.min(length, head.length));
        }

        /// Only what has been read already, as if that were all.
        public Input sample() {
            return new Stored(Storage.of(head));
        }

        /// The same bytes in a temporary file, which `scope` holds.
        public Input spooled(Scope scope) {
            InputStream all = all();
            InputStream blamed = new FilterInputStream(all) {
                @Override
                public int read(byte[] target, int offset, int length) {
                    return reading(() -> all.read(target, offset, length));
                }
            };
            return new Stored(Feed.of(blamed).rest(scope));
        }

        @Override
        public Cursor open(Scope scope) {
            scope.hold(closer);
            return new StreamCursor(all());
        }

        private InputStream all() {
            if (rest == null) {
                throw new ClosedException("a stream can be read only once");
            }
            InputStream all = new SequenceInputStream(new ByteArrayInputStream(head), rest);
            rest = null;
            return all;
        }
    }
}
