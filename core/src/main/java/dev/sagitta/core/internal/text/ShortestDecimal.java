package dev.sagitta.core.internal.text;

/// The decimal of fewest digits that reads back as one float, and of those the nearest: Giulietti's Schubfach method.
///
/// @param digits the value is these, times ten to the `exponent`; they do not end in zero
record ShortestDecimal(long digits, int exponent) {

    /// For the bits of a finite float of `width` bytes that is not zero. The sign is ignored.
    static ShortestDecimal of(long bits, int width) {
        int fractionBits = width == Double.BYTES ? 52 : width == Float.BYTES ? 23 : 10;
        int exponentMask = (1 << (width * Byte.SIZE - 1 - fractionBits)) - 1;
        long fraction = bits & ((1L << fractionBits) - 1);
        int biased = (int) (bits >>> fractionBits) & exponentMask;
        long significand = biased == 0 ? fraction : fraction | (1L << fractionBits);
        return of(significand, Math.max(biased, 1) - exponentMask / 2 - fractionBits, fraction == 0 && biased > 1);
    }

    /// `narrowBelow` says that the float below is half as far as the one above, as at a power of two.
    private static ShortestDecimal of(long significand, int twos, boolean narrowBelow) {
        // The greatest power of ten that is no wider than the interval of numbers that round to this float.
        int tens = (twos * 1_262_611 - (narrowBelow ? 524_031 : 0)) >> 22;
        PowerOfTen power = PowerOfTen.of(-tens);
        int shift = twos + PowerOfTen.log2(-tens) + 1;
        long open = significand & 1;
        long least = quarters(power, (4 * significand - (narrowBelow ? 1 : 2)) << shift) + open;
        long value = quarters(power, (4 * significand) << shift);
        long greatest = quarters(power, (4 * significand + 2) << shift) - open;

        long below = value >> 2;
        long shorter = greatest / 40;
        // All ones if there is a shorter decimal, which is too random for a branch.
        long isShorter = ((9 - below) & (least - 1 - 40 * shorter)) >> (Long.SIZE - 1);
        long nearest = (value + 1 + (below & 1)) >> 2;
        long lowest = (least + 3) >> 2;
        long longer = nearest + ((lowest - nearest) & ((nearest - lowest) >> (Long.SIZE - 1)));
        return trimmed(longer ^ ((longer ^ shorter) & isShorter), tens - (int) isShorter);
    }

    /// The leading word of a product, made odd if anything follows it.
    private static long quarters(PowerOfTen power, long factor) {
        long product = power.high() * factor;
        long middle = product + Math.unsignedMultiplyHigh(power.low(), factor);
        // What was added has a clear top bit, so the sum carried if its top bit was lost.
        long high = Math.unsignedMultiplyHigh(power.high(), factor) + ((product & ~middle) >>> (Long.SIZE - 1));
        return high | (-(middle >>> 1) >>> (Long.SIZE - 1));
    }

    private static ShortestDecimal trimmed(long digits, int exponent) {
        long rest = digits;
        int tens = exponent;
        if (rest % 10 == 0) {
            for (; rest % 10_000 == 0; tens += 4) {
                rest /= 10_000;
            }
            for (; rest % 10 == 0; tens++) {
                rest /= 10;
            }
        }
        return new ShortestDecimal(rest, tens);
    }
}
