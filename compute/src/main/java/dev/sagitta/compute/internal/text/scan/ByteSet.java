package dev.sagitta.compute.internal.text.scan;

import java.util.function.IntPredicate;

/// Some ASCII bytes, and either all the other bytes or none.
///
/// @param low a bit for each byte below 64
/// @param high a bit for each byte from 64 to 127
public record ByteSet(long low, long high, boolean others) {
    public static final ByteSet NONE = new ByteSet(0, 0, false);
    public static final ByteSet ALL = new ByteSet(-1, -1, true);

    public static ByteSet of(IntPredicate ascii, boolean others) {
        long low = 0;
        long high = 0;
        for (int bit = 0; bit < Long.SIZE; bit++) {
            low |= ascii.test(bit) ? 1L << bit : 0;
            high |= ascii.test(Long.SIZE + bit) ? 1L << bit : 0;
        }
        return new ByteSet(low, high, others);
    }

    public ByteSet or(ByteSet more) {
        return new ByteSet(low | more.low, high | more.high, others || more.others);
    }

    /// 1 for a member, or else 0.
    public long bit(int signedByte) {
        if (signedByte < 0) {
            return others ? 1 : 0;
        }
        long isHigh = -(signedByte >> 6);
        return (low ^ ((low ^ high) & isHigh)) >>> signedByte & 1;
    }

    /// A table for vectors. At a byte's low four bits, it has a bit for each value of the next three.
    byte[] byLowBits() {
        byte[] table = new byte[Long.SIZE];
        for (int ascii = 0; ascii < 2 * Long.SIZE; ascii++) {
            table[ascii & 0xF] |= (byte) (bit(ascii) << (ascii >> 4));
        }
        for (int at = 16; at < table.length; at++) {
            table[at] = table[at & 0xF];
        }
        return table;
    }
}
