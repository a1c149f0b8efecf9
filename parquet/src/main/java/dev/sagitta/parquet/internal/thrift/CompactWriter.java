package dev.sagitta.parquet.internal.thrift;

import java.util.Arrays;
import java.util.List;

/// Writes Thrift's compact protocol.
final class CompactWriter {
    private byte[] bytes = new byte[64];
    private int size;

    CompactWriter struct(Struct struct) {
        for (int id = 1, before = 0; id <= struct.lastId(); id++) {
            Object value = struct.get(id);
            if (value == null) {
                continue;
            }
            if (id - before <= WireTypes.NIBBLE) {
                put((id - before) << 4 | type(value));
            } else {
                put(type(value));
                signed(id);
            }
            if (!(value instanceof Boolean)) {
                value(value);
            }
            before = id;
        }
        put(WireTypes.END);
        return this;
    }

    byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }

    private static int type(Object value) {
        return switch (value) {
            case Boolean flag -> flag ? WireTypes.TRUE : WireTypes.FALSE;
            case Byte _ -> WireTypes.BYTE;
            case Integer _ -> WireTypes.INT;
            case Long _ -> WireTypes.LONG;
            case byte[] _ -> WireTypes.BINARY;
            case List<?> _ -> WireTypes.LIST;
            default -> WireTypes.STRUCT;
        };
    }

    private void value(Object value) {
        switch (value) {
            case Boolean _ -> put(type(value));
            case Byte small -> put(small);
            case Number number -> signed(number.longValue());
            case byte[] binary -> {
                unsigned(binary.length);
                reserve(binary.length);
                System.arraycopy(binary, 0, bytes, size, binary.length);
                size += binary.length;
            }
            case List<?> list -> list(list);
            default -> struct((Struct) value);
        }
    }

    /// The only lists that Parquet leaves empty are of structs.
    private void list(List<?> list) {
        put(Math.min(list.size(), WireTypes.NIBBLE) << 4 | (list.isEmpty() ? WireTypes.STRUCT : type(list.getFirst())));
        if (list.size() >= WireTypes.NIBBLE) {
            unsigned(list.size());
        }
        list.forEach(this::value);
    }

    private void signed(long value) {
        unsigned(value << 1 ^ value >> (Long.SIZE - 1));
    }

    private void unsigned(long value) {
        long rest = value;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            put((int) rest | 0x80);
        }
        put((int) rest);
    }

    private void put(int value) {
        reserve(1);
        bytes[size++] = (byte) value;
    }

    private void reserve(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, Math.addExact(size, more)));
        }
    }
}
