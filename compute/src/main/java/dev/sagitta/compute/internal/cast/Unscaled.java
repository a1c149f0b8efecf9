package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.WideIntegers;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DataType;
import dev.sagitta.type.IntType;
import java.math.BigInteger;

/// The digits of integers and decimals of any width: as longs where they fit, which is quick, and otherwise whole.
///
/// @param lowest the lane of the lowest 64 bits, or of the whole value if that is narrower
/// @param limit the first magnitude that has too many digits
public record Unscaled(int width, Lane lowest, BigInteger limit) {

    public static Unscaled of(DataType type) {
        int width = Layout.of(type).width();
        return new Unscaled(
                width,
                type instanceof IntType integer ? Lane.of(integer) : Lane.signed(Math.min(width, Long.BYTES)),
                BigInteger.TEN.pow(Promotion.asDecimal(type).precision()));
    }

    public boolean fitsLong(Buffer values, long index) {
        return width > Long.BYTES
                ? WideIntegers.fitsLong(values, index, width)
                : !lowest.isUnsigned() || getLong(values, index) >= 0;
    }

    /// The lowest 64 bits.
    public long getLong(Buffer values, long index) {
        return lowest.read(values, index * Math.max(1, width / Long.BYTES));
    }

    public BigInteger get(Buffer values, long index) {
        return lowest.isUnsigned()
                ? WideIntegers.unsigned(getLong(values, index))
                : WideIntegers.read(values, index, width);
    }

    public void setLong(Buffer out, long index, long value) {
        int words = Math.max(1, width / Long.BYTES);
        out.set(index * words, lowest.width(), value);
        for (int word = 1; word < words; word++) {
            out.setLong(index * words + word, value >> (Long.SIZE - 1));
        }
    }

    /// Stores a product, which always fits a width of 16 or more.
    public void setProduct(Buffer out, long index, long left, long right) {
        int words = width / Long.BYTES;
        long high = Math.multiplyHigh(left, right);
        out.setLong(index * words, left * right);
        out.setLong(index * words + 1, high);
        for (int word = 2; word < words; word++) {
            out.setLong(index * words + word, high >> (Long.SIZE - 1));
        }
    }

    /// Stores the value and returns true, or stores zero if it has too many digits.
    public boolean set(Buffer out, long index, BigInteger value) {
        boolean fits = value.abs().compareTo(limit) < 0;
        out.setBytes(index * width, WideIntegers.toBytes(fits ? value : BigInteger.ZERO, width));
        return fits;
    }
}
