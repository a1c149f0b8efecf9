package dev.sagitta.codec.internal;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;

/// Reads the little-endian fields of a compressed frame, and refuses to pass its end.
final class Cursor {
    private final Buffer input;
    private final String format;
    private long position;

    Cursor(Buffer input, String format) {
        this.input = input;
        this.format = format;
    }

    long position() {
        return position;
    }

    boolean hasMore() {
        return position < input.size();
    }

    long unsigned(int bytes) {
        Buffer field = take(bytes);
        long value = 0;
        for (int i = bytes - 1; i >= 0; i--) {
            value = value << Byte.SIZE | (field.getByte(i) & 0xFF);
        }
        return value;
    }

    Buffer take(long bytes) {
        if (bytes > input.size() - position) {
            throw damaged("it is cut short");
        }
        position += bytes;
        return input.slice(position - bytes, bytes);
    }

    /// Passes frames that hold no data, which LZ4 and Zstandard mark alike. Returns whether another frame follows.
    boolean startsFrame(long magic) {
        while (hasMore()) {
            long found = unsigned(4);
            if (found == magic) {
                return true;
            }
            if (found >>> 4 != 0x184D2A5) {
                throw damaged("it does not start as a frame does");
            }
            take(unsigned(4));
        }
        return false;
    }

    /// Room for the expanded bytes, unless the input is too short to give them.
    Buffer allocate(long size, int greatestRatio, Scope scope) {
        if (size / greatestRatio > input.size()) {
            throw wrongSize(size);
        }
        return scope.allocate(size);
    }

    InvalidDataException damaged(String cause) {
        return new InvalidDataException("the " + format + " data is damaged: " + cause);
    }

    InvalidDataException wrongSize(long declared) {
        return damaged("it does not expand to the " + declared + " bytes declared");
    }
}
