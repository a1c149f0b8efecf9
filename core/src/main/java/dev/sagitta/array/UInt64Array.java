package dev.sagitta.array;

import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.WideIntegers;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.Types;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// An array of integers from 0 to 2^64 - 1.
public final class UInt64Array extends IntegerArray<UInt64Array, BigInteger> {
    UInt64Array(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    public static UInt64Array of(@Nullable Number... values) {
        return (UInt64Array) from(Types.uint64(), Arrays.asList(values));
    }

    public static IntegerBuilder<UInt64Array> builder() {
        return new IntegerBuilder<>(Types.uint64());
    }

    /// The value of a row that is not null.
    public BigInteger get(long row) {
        return WideIntegers.unsigned(getBits(row));
    }

    /// The 64 bits of a row that is not null, for `Long`'s unsigned methods.
    public long getBits(long row) {
        return longAt(row);
    }

    @Override
    public long getLong(long row) {
        long bits = getBits(row);
        if (bits < 0) {
            throw new ValueException(Long.toUnsignedString(bits) + " does not fit a long; use get").at("row " + row);
        }
        return bits;
    }

    @Override
    public double getDouble(long row) {
        return get(row).doubleValue();
    }

    @Override
    BigInteger read(ArrayData data, long row) {
        return get(row);
    }
}
