package dev.sagitta.compute.internal.notation;

import dev.sagitta.core.internal.memory.Buffer;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Reads a number if its double, rounded to as many digits as were written, gives those digits back.
///
/// That holds for whatever a program printed from a double, and for any 15 digits. Whole numbers must be below 2^53.
record FaithfulDouble() implements Parser {
    private static final FloatParser PLAIN = new FloatParser(Double.BYTES, true);
    private static final int SAFE_DIGITS = 15;
    /// No double has more digits than this, even written exactly.
    private static final int MOST_DIGITS = 1100;

    private static final double EIGHT_DIGITS = 1e8;
    private static final int MOST_SCALE = 290;
    private static final Set<String> WORDS = Set.of("NaN", "nan", "NAN", "Inf", "inf", "INF", "Infinity", "infinity");
    // Filled as needed. Racing threads store equal values.
    private static final @Nullable Power[] POWERS = new Power[2 * MOST_SCALE + 1];

    /// A power of ten as the sum of two doubles.
    record Power(double high, double low) {}

    @Override
    public Outcome parse(Buffer text, long from, long to, Buffer out, long row) {
        if (Faithful.isCode(text, from, to) || PLAIN.parse(text, from, to, out, row) != Outcome.PARSED) {
            return Outcome.MALFORMED;
        }
        double magnitude = Math.abs(Double.longBitsToDouble(out.getLong(row)));
        boolean kept = (to - from <= SAFE_DIGITS && magnitude <= Double.MAX_VALUE)
                || keepsUsual(text, from, to, magnitude)
                || keepsAny(text, from + Ascii.signLength(text.getByte(from)), to, magnitude);
        return kept ? Outcome.PARSED : Outcome.TOO_PRECISE;
    }

    @Override
    public String wanted() {
        return PLAIN.wanted();
    }

    /// For a point among the first eight bytes, and no exponent.
    private static boolean keepsUsual(Buffer text, long from, long to, double magnitude) {
        if (to - from < 2 * Long.BYTES) {
            return false;
        }
        long points = text.longAt(from) ^ ('.' * Ascii.EACH_BYTE);
        int point = Long.numberOfTrailingZeros((points - Ascii.EACH_BYTE) & ~points & (Ascii.EACH_BYTE << 7)) >> 3;
        long last = text.longAt(to - Long.BYTES) ^ Ascii.ZEROS;
        long scale = to - from - point - 1;
        return point < Long.BYTES
                && scale <= NearestFloat.EXACT_POWERS
                && Ascii.nonDigits(last) == 0
                && endsIn(magnitude, NearestFloat.exactPower((int) scale), 0, Ascii.value(last));
    }

    private static boolean keepsAny(Buffer text, long from, long to, double magnitude) {
        Numeral numeral = Numeral.scan(text, from, to);
        if (numeral == null) {
            return WORDS.contains(string(text, from, to));
        }
        if (numeral.point() == to) {
            return magnitude < 1L << Double.PRECISION;
        }
        long scale = -numeral.lastPower();
        if (numeral.end() - numeral.fraction() >= Long.BYTES && Math.abs(scale) <= MOST_SCALE) {
            Power power = power((int) scale);
            if (endsIn(
                    magnitude, power.high, power.low, Ascii.number(text, numeral.end() - Long.BYTES, numeral.end()))) {
                return true;
            }
        }
        if (to - from > MOST_DIGITS || Math.abs(scale) > MOST_DIGITS) {
            return false;
        }
        BigDecimal written = new BigDecimal(string(text, from, to)).stripTrailingZeros();
        return written.precision() <= SAFE_DIGITS
                || written.compareTo(BigDecimal.valueOf(magnitude)) == 0
                || written.subtract(new BigDecimal(magnitude))
                                .abs()
                                .multiply(BigDecimal.TWO)
                                .compareTo(written.ulp())
                        <= 0;
    }

    /// Whether the product, rounded to a whole number, ends in these eight digits. As a double is right in its first
    /// 15, that settles a number of up to 22.
    private static boolean endsIn(double magnitude, double power, double restOfPower, long digits) {
        double product = magnitude * power;
        double error = Math.fma(magnitude, power, -product) + magnitude * restOfPower;
        double last = Math.fma(-Math.floor(product / EIGHT_DIGITS), EIGHT_DIGITS, product) + error;
        return product < 1e22 && Math.abs(last - (double) digits) < 0.5;
    }

    static Power power(int exponent) {
        Power power = POWERS[MOST_SCALE + exponent];
        if (power == null) {
            BigDecimal exact = BigDecimal.ONE.scaleByPowerOfTen(exponent);
            double high = exact.doubleValue();
            power = new Power(high, exact.subtract(new BigDecimal(high)).doubleValue());
            POWERS[MOST_SCALE + exponent] = power;
        }
        return power;
    }

    private static String string(Buffer text, long from, long to) {
        return new String(text.slice(from, to - from).toBytes(), StandardCharsets.US_ASCII);
    }
}
