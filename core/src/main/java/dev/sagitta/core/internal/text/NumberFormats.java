package dev.sagitta.core.internal.text;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.data.WideIntegers;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.IntType;
import java.math.BigDecimal;
import java.math.MathContext;

/// Numbers in the fewest digits that tell them from their neighbours, and without an exponent where that is readable.
final class NumberFormats {
    private static final int QUICK_DECIMALS = 4;
    private static final long QUICK_SCALE = 10_000;
    // Decimals of up to 15 digits all have different doubles.
    private static final double QUICK_LIMIT = 1e11;

    private NumberFormats() {}

    static ValueFormat integers(ArrayData data, IntType type) {
        Buffer values = data.rows(0);
        int width = data.layout().width();
        if (type.signed()) {
            return (row, out) -> out.appendInteger(values.getSigned(row, width));
        }
        return (row, out) -> out.append(Long.toUnsignedString(values.getUnsigned(row, width)));
    }

    static ValueFormat decimals(ArrayData data, DecimalType type) {
        Buffer values = data.rows(0);
        int width = data.layout().width();
        return (row, out) ->
                out.append(new BigDecimal(WideIntegers.read(values, row, width), type.scale()).toPlainString());
    }

    static ValueFormat floats(ArrayData data) {
        Buffer values = data.rows(0);
        return switch (data.layout().width()) {
            case Double.BYTES -> (row, out) -> writeDouble(Double.longBitsToDouble(values.getLong(row)), out);
            case Float.BYTES ->
                (row, out) -> out.append(readable(Float.toString(Float.intBitsToFloat(values.getInt(row)))));
            default -> (row, out) -> writeDouble(shortestHalf(values.getShort(row)), out);
        };
    }

    /// Prices and measurements have few decimals, and need no search for their digits.
    private static void writeDouble(double value, Text out) {
        double magnitude = Math.abs(value);
        long scaled = Math.round(magnitude * QUICK_SCALE);
        if (magnitude >= QUICK_LIMIT || (double) scaled / QUICK_SCALE != magnitude) {
            out.append(readable(Double.toString(value)));
            return;
        }
        if (Double.doubleToRawLongBits(value) < 0) {
            out.append('-');
        }
        out.appendInteger(scaled / QUICK_SCALE);
        long fraction = scaled % QUICK_SCALE;
        int digits = QUICK_DECIMALS;
        for (; digits > 1 && fraction % 10 == 0; digits--) {
            fraction /= 10;
        }
        out.append('.').appendDigits(fraction, digits);
    }

    /// Java turns to an exponent at ten million and at a thousandth, which is early for data.
    private static String readable(String number) {
        int mark = number.indexOf('E');
        int exponent = mark < 0 ? Integer.MAX_VALUE : Integer.parseInt(number, mark + 1, number.length(), 10);
        if (exponent < -6 || exponent > 15) {
            return number;
        }
        BigDecimal decimal = new BigDecimal(number).stripTrailingZeros();
        return decimal.setScale(Math.max(1, decimal.scale())).toPlainString();
    }

    private static double shortestHalf(short bits) {
        double exact = Float.float16ToFloat(bits);
        for (int digits = 1; exact != Math.rint(exact) && !Double.isNaN(exact); digits++) {
            double rounded = new BigDecimal(exact, new MathContext(digits)).doubleValue();
            if (Floats.toBits(rounded, Short.BYTES) == bits) {
                return rounded;
            }
        }
        return exact;
    }
}
