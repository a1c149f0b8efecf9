package dev.sagitta.parquet.internal.thrift;

import dev.sagitta.core.InvalidDataException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Reads Thrift's compact protocol from untrusted bytes.
public final class CompactReader {
    private static final int MOST_DEPTH = 32;

    private final byte[] bytes;
    private int position;

    public CompactReader(byte[] bytes) {
        this.bytes = bytes;
    }

    /// The struct that the bytes start with.
    public static Struct read(byte[] bytes) {
        Struct struct = new CompactReader(bytes).ifWhole();
        if (struct == null) {
            throw damaged("it is cut short");
        }
        return struct;
    }

    /// The first struct, or null if the bytes end inside it.
    public @Nullable Struct ifWhole() {
        try {
            return struct(0);
        } catch (IndexOutOfBoundsException _) {
            return null;
        }
    }

    public int position() {
        return position;
    }

    static InvalidDataException damaged(String cause) {
        return new InvalidDataException("the metadata is damaged: " + cause);
    }

    private Struct struct(int depth) {
        Struct struct = new Struct();
        long id = 0;
        for (int header = next(); (header & WireTypes.NIBBLE) != WireTypes.END; header = next()) {
            id = header >> 4 == 0 ? signed() : id + (header >> 4);
            int type = header & WireTypes.NIBBLE;
            Object value = type <= WireTypes.FALSE ? (Object) (type == WireTypes.TRUE) : value(type, depth + 1);
            if (id > 0 && id <= Struct.MOST_FIELDS) {
                struct.with((int) id, value);
            }
        }
        return struct;
    }

    private Object value(int type, int depth) {
        if (depth > MOST_DEPTH) {
            throw damaged("it is nested too deeply");
        }
        return switch (type) {
            case WireTypes.TRUE, WireTypes.FALSE -> next() == WireTypes.TRUE;
            case WireTypes.BYTE -> (byte) next();
            case WireTypes.SHORT, WireTypes.INT -> (int) signed();
            case WireTypes.LONG -> signed();
            case WireTypes.DOUBLE ->
                ByteBuffer.wrap(take(Double.BYTES))
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .getDouble();
            case WireTypes.BINARY -> take(size());
            case WireTypes.UUID -> take(2 * Long.BYTES);
            case WireTypes.LIST, WireTypes.SET -> list(depth);
            case WireTypes.MAP -> map(depth);
            case WireTypes.STRUCT -> struct(depth);
            default -> throw damaged("a value is of no known kind");
        };
    }

    private List<Object> list(int depth) {
        int header = next();
        int size = header >> 4 == WireTypes.NIBBLE ? size() : header >> 4;
        List<Object> elements = new ArrayList<>();
        while (elements.size() < size) {
            elements.add(value(header & WireTypes.NIBBLE, depth + 1));
        }
        return elements;
    }

    /// Parquet has no maps, so this only passes one.
    private List<Object> map(int depth) {
        int size = size();
        int types = size == 0 ? 0 : next();
        for (int entry = 0; entry < size; entry++) {
            value(types >> 4, depth + 1);
            value(types & WireTypes.NIBBLE, depth + 1);
        }
        return List.of();
    }

    /// A number of things that each take a byte at least.
    private int size() {
        return (int) Objects.checkIndex(unsigned(), bytes.length - position + 1L);
    }

    private byte[] take(int size) {
        position = Objects.checkFromIndexSize(position, size, bytes.length) + size;
        return Arrays.copyOfRange(bytes, position - size, position);
    }

    private long signed() {
        long zigzag = unsigned();
        return zigzag >>> 1 ^ -(zigzag & 1);
    }

    private long unsigned() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = next();
            value |= (next & 0x7FL) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw damaged("a number does not end");
    }

    private int next() {
        return bytes[position++] & 0xFF;
    }
}
