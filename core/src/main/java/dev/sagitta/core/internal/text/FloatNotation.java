package dev.sagitta.core.internal.text;

import dev.sagitta.core.internal.data.Floats;

/// Ways to write floats, each in the fewest digits that tell it from its neighbours.
public enum FloatNotation {
    /// As Java prints them, `1.0` and `1.0E20`, but turning to an exponent later: ten million is early for data.
    READABLE(15, true, "E", "E", "NaN", "Infinity"),
    /// As Arrow C++ casts them: `1` and `1e+20`.
    ARROW(9, false, "e+", "e", "nan", "inf");

    private static final int LEAST_PLAIN_EXPONENT = -6;
    private static final int QUICK_DECIMALS = 4;
    private static final long QUICK_SCALE = 10_000;
    // Decimals of up to 15 digits all have different doubles, and no notation has an exponent below this.
    private static final double QUICK_LIMIT = 1e10;

    private final int greatestPlainExponent;
    private final boolean pointsWholeNumbers;
    private final String largeMark;
    private final String smallMark;
    private final String notANumber;
    private final String infinity;

    FloatNotation(int plain, boolean points, String largeMark, String smallMark, String notANumber, String infinity) {
        this.greatestPlainExponent = plain;
        this.pointsWholeNumbers = points;
        this.largeMark = largeMark;
        this.smallMark = smallMark;
        this.notANumber = notANumber;
        this.infinity = infinity;
    }

    /// Writes the float of `width` bytes that has these bits.
    public void write(long bits, int width, Text out) {
        double value = Floats.fromBits(bits, width);
        if (Double.isNaN(value)) {
            out.append(notANumber);
            return;
        }
        out.appendSign(Double.doubleToRawLongBits(value));
        double magnitude = Math.abs(value);
        double scaled = Math.rint(magnitude * QUICK_SCALE);
        // Whole halves are written in full, as 65504 is no longer than 65500.
        boolean quick = width == Double.BYTES
                ? magnitude < QUICK_LIMIT && scaled / QUICK_SCALE == magnitude
                : magnitude < 1 << Float.PRECISION && magnitude == Math.rint(magnitude);
        if (quick) {
            writeFewDecimals((long) scaled, out);
        } else if (Double.isInfinite(value)) {
            out.append(infinity);
        } else {
            write(ShortestDecimal.of(bits, width), out);
        }
    }

    /// Prices and measurements have few decimals, and need no search for their digits.
    private void writeFewDecimals(long scaled, Text out) {
        out.appendInteger(scaled / QUICK_SCALE);
        long decimals = Text.fourDigits((int) (scaled % QUICK_SCALE));
        int count = QUICK_DECIMALS - Integer.numberOfLeadingZeros((int) decimals ^ 0x30303030) / Byte.SIZE;
        if (count > 0 || pointsWholeNumbers) {
            out.appendWord('.' | (decimals << Byte.SIZE), 1 + Math.max(count, 1));
        }
    }

    private void write(ShortestDecimal decimal, Text out) {
        int count = Text.digitCount(decimal.digits());
        int leading = count - 1 + decimal.exponent();
        boolean plain = leading >= LEAST_PLAIN_EXPONENT && leading <= greatestPlainExponent;
        int scale = plain ? -decimal.exponent() : count - 1;
        out.appendDecimal(decimal.digits(), scale);
        if (scale <= 0 && pointsWholeNumbers) {
            out.append('.').append('0');
        }
        if (!plain) {
            out.append(leading < 0 ? smallMark : largeMark).appendInteger(leading);
        }
    }
}
