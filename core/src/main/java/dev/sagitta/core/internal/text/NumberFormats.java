package dev.sagitta.core.internal.text;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.WideIntegers;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DecimalType;
import java.math.BigDecimal;

/// Numbers as text, with decimals in full and without an exponent.
public final class NumberFormats {
    private NumberFormats() {}

    public static ValueFormat integers(ArrayData data, boolean signed) {
        Buffer values = data.rows(0);
        int width = data.layout().width();
        if (signed) {
            return (row, out) -> out.appendInteger(values.getSigned(row, width));
        }
        return (row, out) -> out.appendUnsigned(values.getUnsigned(row, width));
    }

    public static ValueFormat decimals(ArrayData data, DecimalType type) {
        Buffer values = data.rows(0);
        int width = data.layout().width();
        int scale = type.scale();
        return (row, out) -> {
            boolean wide = width > Long.BYTES;
            long digits = wide ? values.getLong(row * (width / Long.BYTES)) : values.getSigned(row, width);
            if (digits != Long.MIN_VALUE && (!wide || WideIntegers.fitsLong(values, row, width))) {
                out.appendSign(digits).appendDecimal(Math.abs(digits), scale);
            } else {
                out.append(new BigDecimal(WideIntegers.read(values, row, width), scale).toPlainString());
            }
        };
    }

    public static ValueFormat floats(ArrayData data, FloatNotation notation) {
        Buffer values = data.rows(0);
        int width = data.layout().width();
        return (row, out) -> notation.write(values.getSigned(row, width), width, out);
    }
}
