package dev.sagitta.core.internal.text;

import dev.sagitta.core.internal.data.Floats;

/// Ways to write floats, each in the fewest digits that tell it from its neighbours.
public enum FloatNotation {
    /// As Java prints them, `1.0` and `1.0E20`, but turning to an exponent later: ten million is early for data.
    READABLE(15, true, "E", "E", "NaN", "Infinity"),
    /// As Arrow C++ casts them: `1` and `1e+20`.
    ARROW(9, false, "e+", "e", "nan", "inf");

    /// What [#withFewDecimals] multiplies by.
    public static final long QUICK_SCALE = 10_000;

    private static final int LEAST_PLAIN_EXPONENT = -6;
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
        long sign = Double.doubleToRawLongBits(value);
        double magnitude = Math.abs(value);
        // Whole halves are written in full, as 65504 is no longer than 65500.
        boolean mayBeQuick =
                width == Double.BYTES || (magnitude < 1 << Float.PRECISION && magnitude == Math.rint(magnitude));
        long scaled = mayBeQuick ? withFewDecimals(magnitude) : -1;
        if (scaled >= 0) {
            long whole = scaled / QUICK_SCALE;
            int rest = (int) (scaled - whole * QUICK_SCALE);
            long decimals = pointAndDecimals(rest);
            out.appendNumber(sign, whole, decimals, pointsWholeNumbers || rest != 0 ? Text.length(decimals) : 0);
        } else if (Double.isFinite(value)) {
            write(value, ShortestDecimal.of(bits, width), out);
        } else if (Double.isNaN(value)) {
            out.append(notANumber);
        } else {
            out.appendSign(sign).append(infinity);
        }
    }

    /// A double times [#QUICK_SCALE] if that has all its digits, or else -1. Prices and measurements have few
    /// decimals, and need no search for them.
    public static long withFewDecimals(double magnitude) {
        double scaled = Math.rint(magnitude * QUICK_SCALE);
        return magnitude < QUICK_LIMIT && scaled / QUICK_SCALE == magnitude ? (long) scaled : -1;
    }

    /// From the lowest byte on, `.25` for 2500 parts of [#QUICK_SCALE], and `.0` for none. The other bytes are zero.
    public static long pointAndDecimals(int parts) {
        int digits = (int) Text.fourDigits(parts);
        int unused = Integer.numberOfLeadingZeros((digits ^ 0x30303030) | 1) & -Byte.SIZE;
        return '.' | ((long) (digits & (-1 >>> unused)) << Byte.SIZE);
    }

    private void write(double value, ShortestDecimal decimal, Text out) {
        long sign = Double.doubleToRawLongBits(value);
        int count = Text.digitCount(decimal.digits());
        int leading = count - 1 + decimal.exponent();
        boolean plain = leading >= LEAST_PLAIN_EXPONENT && leading <= greatestPlainExponent;
        int scale = plain ? -decimal.exponent() : count - 1;
        if (plain && scale > 0) {
            // No integer lies between a float and its shortest decimal, for that would be shorter.
            out.appendFraction(sign, (long) Math.abs(value), decimal.digits(), scale);
            return;
        }
        out.appendSign(sign).appendDecimal(decimal.digits(), scale);
        if (scale <= 0 && pointsWholeNumbers) {
            out.append('.').append('0');
        }
        if (!plain) {
            out.append(leading < 0 ? smallMark : largeMark).appendInteger(leading);
        }
    }
}
