package dev.sagitta.text.internal.input;

import dev.sagitta.codec.internal.Packing;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.io.Feed;
import dev.sagitta.core.internal.memory.Scope;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/// The UTF-8 of a feed that may be compressed, or in another encoding.
final class Decoded {
    private static final int STEP = 1 << 16;

    private Decoded() {}

    static boolean isPlain(Feed input, Charset encoding) {
        return packing(input) == Packing.NONE && encoding.equals(StandardCharsets.UTF_8);
    }

    static InputStream of(Feed input, Charset encoding, Scope scope) {
        Packing packing = packing(input);
        InputStream bytes = Input.reading(() -> packing.unpacked(new Steps(() -> input.bytes(STEP))));
        // A decompressor has native memory.
        scope.adopt(
                0,
                0,
                () -> Input.reading(() -> {
                    bytes.close();
                    return bytes;
                }));
        if (encoding.equals(StandardCharsets.UTF_8)) {
            return bytes;
        }
        Reader characters = new InputStreamReader(bytes, encoding.newDecoder());
        char[] step = new char[STEP + 1];
        return new Steps(() -> {
            try {
                int count = Math.max(0, characters.read(step, 0, STEP));
                count += count > 0 && Character.isHighSurrogate(step[count - 1]) ? characters.read(step, count, 1) : 0;
                return new String(step, 0, count).getBytes(StandardCharsets.UTF_8);
            } catch (CharacterCodingException e) {
                throw new InvalidDataException("the text is not " + encoding + ", which the option encoding names", e);
            }
        });
    }

    private static Packing packing(Feed input) {
        return Packing.of(input.peek(Integer.BYTES));
    }

    /// The bytes that `next` gives, until it gives none.
    private static final class Steps extends InputStream {
        private final Input.Read<byte[]> next;
        private InputStream step = InputStream.nullInputStream();

        Steps(Input.Read<byte[]> next) {
            this.next = next;
        }

        @Override
        public int read() throws IOException {
            return available() > 0 ? step.read() : -1;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            return length == 0 ? 0 : available() > 0 ? step.read(target, offset, length) : -1;
        }

        /// Zero only at the end, which is how gzip knows that another member follows.
        @Override
        public int available() throws IOException {
            if (step.available() == 0) {
                step = new ByteArrayInputStream(next.run());
            }
            return step.available();
        }
    }
}
