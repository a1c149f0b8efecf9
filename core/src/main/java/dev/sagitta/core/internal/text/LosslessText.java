package dev.sagitta.core.internal.text;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;

/// UTF-8 in which each stray byte stands as a lone surrogate, as [Metadata] describes.
public final class LosslessText {
    private static final int ESCAPE = 0xDC00;

    private LosslessText() {}

    public static String decode(ByteBuffer bytes) {
        String plain = new String(
                bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining(), StandardCharsets.UTF_8);
        if (plain.indexOf('\uFFFD') < 0) {
            return plain;
        }
        CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
        CharBuffer text = CharBuffer.allocate(bytes.remaining());
        while (decoder.decode(bytes, text, true).isError()) {
            text.put((char) (ESCAPE + (bytes.get() & 0xFF)));
        }
        return text.flip().toString();
    }

    public static ByteBuffer encode(String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(text.length());
        int start = 0;
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            int point = text.codePointAt(at);
            if (point >= ESCAPE + 0x80 && point <= ESCAPE + 0xFF) {
                bytes.writeBytes(text.substring(start, at).getBytes(StandardCharsets.UTF_8));
                bytes.write(point - ESCAPE);
                start = at + 1;
            }
        }
        bytes.writeBytes(text.substring(start).getBytes(StandardCharsets.UTF_8));
        return ByteBuffer.wrap(bytes.toByteArray());
    }
}
