package dev.sagitta.core.internal.loop;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.IntType;

/// A kind of number as loops see it: types that are stored alike share their loops.
public record Lane(Kind kind, int width) {
    public enum Kind {
        SIGNED,
        UNSIGNED,
        FLOAT
    }

    public static Lane signed(int width) {
        return new Lane(Kind.SIGNED, width);
    }

    public static Lane unsigned(int width) {
        return new Lane(Kind.UNSIGNED, width);
    }

    public static Lane of(IntType type) {
        return new Lane(type.signed() ? Kind.SIGNED : Kind.UNSIGNED, type.bits() / Byte.SIZE);
    }

    public boolean isFloat() {
        return kind == Kind.FLOAT;
    }

    public boolean isUnsigned() {
        return kind == Kind.UNSIGNED;
    }

    public int bits() {
        return width * Byte.SIZE;
    }

    /// The greatest integer, which for uint64 is -1.
    public long greatest() {
        return -1L >>> (Long.SIZE - bits() + (kind == Kind.SIGNED ? 1 : 0));
    }

    /// The low bits of `value` that fit this lane, extended by their sign.
    public long signExtend(long value) {
        return value << (Long.SIZE - bits()) >> (Long.SIZE - bits());
    }

    /// The value at `index`, extended to 64 bits as its kind says. A float comes as its bits.
    public long read(Buffer values, long index) {
        return values.getSigned(index, width) & (kind == Kind.SIGNED ? -1L : -1L >>> (Long.SIZE - width * Byte.SIZE));
    }
}
