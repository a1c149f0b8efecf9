package dev.sagitta.core.internal.memory;

import dev.sagitta.core.SagittaException;
import dev.sagitta.core.ValueException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A span of native memory. It is valid while some [Scope] holds its owner.
///
/// Pooled, mapped and imported memory are all reached through one constant segment, so the JIT sees one kind of
/// segment whatever else the program does. Every access is checked against `size`.
///
/// The accessors repeat their address arithmetic so as to call only the JDK, which the JIT always inlines. It may leave
/// a method of ours as a call, for good, if it compiles a loop before that method has a profile.
public record Buffer(long address, long size, @Nullable Shared owner) implements Content {
    public static final Buffer EMPTY = new Buffer(0, 0, null);

    /// All memory. Outside this class it is used only with an address from [#at].
    public static final MemorySegment ALL = allMemory();

    // No address or size has more bits. Masking tells the JIT so, and it then drops the checks of ALL itself.
    private static final long ADDRESS_BITS = (1L << 61) - 1;
    // Below this many bytes, a few loads and stores beat the call into the JDK's copy.
    private static final int SHORT_COPY = 32;

    @SuppressWarnings("restricted")
    private static MemorySegment allMemory() {
        try {
            return MemorySegment.NULL.reinterpret(Long.MAX_VALUE);
        } catch (IllegalCallerException _) {
            return MemorySegment.NULL;
        }
    }

    static void requireNativeAccess() {
        if (ALL.byteSize() == 0) {
            Module module = Buffer.class.getModule();
            throw new SagittaException("Sagitta needs native access: start Java with --enable-native-access="
                    + (module.isNamed() ? module.getName() : "ALL-UNNAMED"));
        }
    }

    /// A view for bulk work, such as a copy or a read from a file.
    public MemorySegment view() {
        return ALL.asSlice(address, size);
    }

    /// The address of `length` bytes, checked. A vector is loaded or stored there through [#ALL].
    public long at(long from, long length) {
        long starts = (size & ADDRESS_BITS) - Objects.checkIndex(length, ADDRESS_BITS) + 1;
        return (address & ADDRESS_BITS) + Objects.checkIndex(from, starts);
    }

    /// A read-only segment for a user. Its memory is not reused while it is reachable.
    @SuppressWarnings("restricted")
    public MemorySegment export() {
        Scope keeper = Scope.open();
        keeper.hold(this);
        return view().reinterpret(Arena.ofAuto(), _ -> keeper.close()).asReadOnly();
    }

    @Override
    public void heldBy(Scope scope) {
        if (owner != null) {
            scope.hold(owner);
        }
    }

    public Buffer slice(long from, long length) {
        return new Buffer(at(from, length), length, owner);
    }

    public Buffer from(long from) {
        return slice(from, size - from);
    }

    public byte getByte(long index) {
        return ALL.get(
                ValueLayout.JAVA_BYTE, (address & ADDRESS_BITS) + Objects.checkIndex(index, size & ADDRESS_BITS));
    }

    public short getShort(long index) {
        long position = Objects.checkIndex(index, (size & ADDRESS_BITS) >> 1) << 1;
        return ALL.get(ValueLayout.JAVA_SHORT_UNALIGNED, (address & ADDRESS_BITS) + position);
    }

    public int getInt(long index) {
        long position = Objects.checkIndex(index, (size & ADDRESS_BITS) >> 2) << 2;
        return ALL.get(ValueLayout.JAVA_INT_UNALIGNED, (address & ADDRESS_BITS) + position);
    }

    public long getLong(long index) {
        long position = Objects.checkIndex(index, (size & ADDRESS_BITS) >> 3) << 3;
        return ALL.get(ValueLayout.JAVA_LONG_UNALIGNED, (address & ADDRESS_BITS) + position);
    }

    /// The eight bytes that start at any byte position.
    public long longAt(long position) {
        return ALL.get(
                ValueLayout.JAVA_LONG_UNALIGNED,
                (address & ADDRESS_BITS) + Objects.checkIndex(position, (size & ADDRESS_BITS) - 7));
    }

    /// As [#longAt], with zeros for bytes past the end.
    public long paddedLongAt(long position) {
        if (position + Long.BYTES <= size) {
            return longAt(position);
        }
        long word = 0;
        for (long at = size - 1; at >= position; at--) {
            word = word << Byte.SIZE | (getByte(at) & 0xFF);
        }
        return word;
    }

    /// The value at `index` among signed integers of 1, 2, 4 or 8 bytes.
    public long getSigned(long index, int width) {
        int shift = Integer.numberOfTrailingZeros(width);
        long at = (address & ADDRESS_BITS) + (Objects.checkIndex(index, (size & ADDRESS_BITS) >> shift) << shift);
        return switch (width) {
            case 8 -> ALL.get(ValueLayout.JAVA_LONG_UNALIGNED, at);
            case 4 -> ALL.get(ValueLayout.JAVA_INT_UNALIGNED, at);
            case 2 -> ALL.get(ValueLayout.JAVA_SHORT_UNALIGNED, at);
            default -> ALL.get(ValueLayout.JAVA_BYTE, at);
        };
    }

    /// The value at `index` among unsigned integers of 1, 2, 4 or 8 bytes.
    public long getUnsigned(long index, int width) {
        return getSigned(index, width) & (-1L >>> (Long.SIZE - width * Byte.SIZE));
    }

    public void setByte(long index, byte value) {
        ALL.set(
                ValueLayout.JAVA_BYTE,
                (address & ADDRESS_BITS) + Objects.checkIndex(index, size & ADDRESS_BITS),
                value);
    }

    public void setInt(long index, int value) {
        long position = Objects.checkIndex(index, (size & ADDRESS_BITS) >> 2) << 2;
        ALL.set(ValueLayout.JAVA_INT_UNALIGNED, (address & ADDRESS_BITS) + position, value);
    }

    public void setLong(long index, long value) {
        long position = Objects.checkIndex(index, (size & ADDRESS_BITS) >> 3) << 3;
        ALL.set(ValueLayout.JAVA_LONG_UNALIGNED, (address & ADDRESS_BITS) + position, value);
    }

    public void setLongAt(long position, long value) {
        ALL.set(
                ValueLayout.JAVA_LONG_UNALIGNED,
                (address & ADDRESS_BITS) + Objects.checkIndex(position, (size & ADDRESS_BITS) - 7),
                value);
    }

    /// Stores the low `width` bytes of `value` at `index` among integers of that width.
    public void set(long index, int width, long value) {
        int shift = Integer.numberOfTrailingZeros(width);
        long at = (address & ADDRESS_BITS) + (Objects.checkIndex(index, (size & ADDRESS_BITS) >> shift) << shift);
        switch (width) {
            case 8 -> ALL.set(ValueLayout.JAVA_LONG_UNALIGNED, at, value);
            case 4 -> ALL.set(ValueLayout.JAVA_INT_UNALIGNED, at, (int) value);
            case 2 -> ALL.set(ValueLayout.JAVA_SHORT_UNALIGNED, at, (short) value);
            default -> ALL.set(ValueLayout.JAVA_BYTE, at, (byte) value);
        }
    }

    /// Sets every byte to zero, and returns this buffer.
    public Buffer zeroed() {
        view().fill((byte) 0);
        return this;
    }

    /// Copies `length` bytes to a span that does not overlap them.
    public void copyTo(long from, Buffer target, long to, long length) {
        if (length >= Long.BYTES && length <= SHORT_COPY) {
            for (long done = 0; done < length - Long.BYTES; done += Long.BYTES) {
                target.setLongAt(to + done, longAt(from + done));
            }
            target.setLongAt(to + length - Long.BYTES, longAt(from + length - Long.BYTES));
        } else {
            MemorySegment.copy(ALL, at(from, length), ALL, target.at(to, length), length);
        }
    }

    /// Whether [#copyShort] takes this length.
    public static boolean isShort(int length) {
        return length == 1 || length == 2 || length == 4 || (length % Long.BYTES == 0 && length <= 2 * SHORT_COPY);
    }

    /// Copies a few bytes. With a constant length, this compiles to plain loads and stores.
    public void copyShort(long from, Buffer target, long to, int length) {
        long source = at(from, length);
        long destination = target.at(to, length);
        switch (length) {
            case 1 -> ALL.set(ValueLayout.JAVA_BYTE, destination, ALL.get(ValueLayout.JAVA_BYTE, source));
            case 2 ->
                ALL.set(
                        ValueLayout.JAVA_SHORT_UNALIGNED,
                        destination,
                        ALL.get(ValueLayout.JAVA_SHORT_UNALIGNED, source));
            case 4 ->
                ALL.set(ValueLayout.JAVA_INT_UNALIGNED, destination, ALL.get(ValueLayout.JAVA_INT_UNALIGNED, source));
            // Even a loop of constant length would make the caller's loop reload its fields on every step.
            case 16 -> copyTwoWords(source, destination);
            case 32 -> {
                copyTwoWords(source, destination);
                copyTwoWords(source + 16, destination + 16);
            }
            default -> {
                for (int done = 0; done <= length - Long.BYTES; done += Long.BYTES) {
                    ALL.set(
                            ValueLayout.JAVA_LONG_UNALIGNED,
                            destination + done,
                            ALL.get(ValueLayout.JAVA_LONG_UNALIGNED, source + done));
                }
            }
        }
    }

    private static void copyTwoWords(long from, long to) {
        ALL.set(ValueLayout.JAVA_LONG_UNALIGNED, to, ALL.get(ValueLayout.JAVA_LONG_UNALIGNED, from));
        ALL.set(ValueLayout.JAVA_LONG_UNALIGNED, to + 8, ALL.get(ValueLayout.JAVA_LONG_UNALIGNED, from + 8));
    }

    public byte[] toBytes() {
        if (size > Integer.MAX_VALUE - 8) {
            throw new ValueException("a value of " + size + " bytes is too long for a Java array");
        }
        byte[] bytes = new byte[(int) size];
        MemorySegment.copy(ALL, ValueLayout.JAVA_BYTE, address, bytes, 0, bytes.length);
        return bytes;
    }

    public void setBytes(long position, byte[] bytes) {
        MemorySegment.copy(bytes, 0, ALL, ValueLayout.JAVA_BYTE, at(position, bytes.length), bytes.length);
    }

    /// Copies `count` 64-bit values, from the one at `index` on, to an array.
    public void getLongs(long index, long[] out, int from, int count) {
        long source = at(index * Long.BYTES, (long) count * Long.BYTES);
        MemorySegment.copy(ALL, ValueLayout.JAVA_LONG_UNALIGNED, source, out, from, count);
    }

    public void setLongs(long index, long[] values, int from, int count) {
        long target = at(index * Long.BYTES, (long) count * Long.BYTES);
        MemorySegment.copy(values, from, ALL, ValueLayout.JAVA_LONG_UNALIGNED, target, count);
    }

    public void getInts(long index, int[] out, int from, int count) {
        long source = at(index * Integer.BYTES, (long) count * Integer.BYTES);
        MemorySegment.copy(ALL, ValueLayout.JAVA_INT_UNALIGNED, source, out, from, count);
    }

    public void setInts(long index, int[] values, int from, int count) {
        long target = at(index * Integer.BYTES, (long) count * Integer.BYTES);
        MemorySegment.copy(values, from, ALL, ValueLayout.JAVA_INT_UNALIGNED, target, count);
    }

    /// The position of the first byte that differs, the shorter size if one starts the other, or else -1.
    public long mismatch(Buffer other) {
        return MemorySegment.mismatch(ALL, address, address + size, ALL, other.address, other.address + other.size);
    }
}
