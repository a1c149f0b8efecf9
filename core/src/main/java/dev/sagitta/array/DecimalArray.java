package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.WideIntegers;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.DecimalType;
import java.lang.ref.Reference;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// An array of exact decimal numbers of any width.
public final class DecimalArray extends NumericArray<DecimalArray, BigDecimal> {
    DecimalArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    /// Each value must fit the type without rounding.
    public static DecimalArray of(DecimalType type, @Nullable Number... values) {
        return (DecimalArray) from(type, Arrays.asList(values));
    }

    @Override
    public DecimalType type() {
        return (DecimalType) super.type();
    }

    public @Nullable BigDecimal get(long row) {
        return getObject(row);
    }

    @Override
    public double getDouble(long row) {
        double value = read(present(row), row).doubleValue();
        Reference.reachabilityFence(this);
        return value;
    }

    @Override
    BigDecimal read(ArrayData data, long row) {
        return new BigDecimal(
                WideIntegers.read(
                        data.buffer(0), data.offset() + row, data.layout().width()),
                type().scale());
    }
}
