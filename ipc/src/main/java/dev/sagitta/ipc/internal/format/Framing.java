package dev.sagitta.ipc.internal.format;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/// The fixed bytes around messages and files.
public final class Framing {
    /// The word in front of a message's size, since Arrow 0.15.
    public static final int CONTINUATION = -1;

    /// What a file starts and ends with.
    public static final String MAGIC = "ARROW1";

    /// The magic with its padding.
    public static final int FILE_START = 8;

    /// The footer's size, then the magic.
    public static final int FILE_END = 10;

    private Framing() {}

    public static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /// What comes before a message of this size. With a size of 0, the end of a stream.
    public static ByteBuffer prefix(int size) {
        return littleEndian(new byte[8]).putInt(CONTINUATION).putInt(size).flip();
    }

    public static ByteBuffer magic() {
        return ByteBuffer.wrap(MAGIC.getBytes(StandardCharsets.US_ASCII));
    }
}
