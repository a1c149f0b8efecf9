package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.WideIntegers;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DataType;
import dev.sagitta.type.IntType;
import java.math.BigInteger;

/// The digits of integers and decimals of any width: as longs where they fit, which is quick, and otherwise whole.
///
/// @param limit the first magnitude that has too many digits
public record Unscaled(int width, boolean signed, BigInteger limit) {

    public static Unscaled of(DataType type) {
        return new Unscaled(
                Layout.of(type).width(),
                !(type instanceof IntType integer) || integer.signed(),
                BigInteger.TEN.pow(Promotion.asDecimal(type).precision()));
    }

    public boolean fitsLong(Buffer values, long index) {
        if (width > Long.BYTES) {
            return WideIntegers.fitsLong(values, index, width);
        }
        return signed || getLong(values, index) >= 0;
    }

    /// The lowest 64 bits.
    public long getLong(Buffer values, long index) {
        if (width > Long.BYTES) {
            return values.getLong(index * (width / Long.BYTES));
        }
        return signed ? values.getSigned(index, width) : values.getUnsigned(index, width);
    }

    public BigInteger get(Buffer values, long index) {
        return signed ? WideIntegers.read(values, index, width) : WideIntegers.unsigned(getLong(values, index));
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
