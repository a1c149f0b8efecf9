package dev.sagitta.compute.internal.notation;

import ch.randelshofer.fastdoubleparser.JavaBigDecimalParser;
import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.memory.Buffer;

/// Reads the nearest float of `width` bytes to a decimal number, or `nan`, `inf` or `infinity` in any case.
///
/// @param finite whether to refuse digits that round to infinity
record FloatParser(int width, boolean finite) implements Parser {
    private static final byte[] NAN = Ascii.bytes("nan");
    private static final byte[] INF = Ascii.bytes("inf");
    private static final byte[] INFINITY = Ascii.bytes("infinity");

    @Override
    public Outcome parse(Buffer text, long from, long to, Buffer out, long row) {
        int first = Ascii.peek(text, from, to);
        long start = from + Ascii.signLength(first);
        long sign = Ascii.signMask(first) << (width * Byte.SIZE - 1);
        long read = Numeral.readShort(text, start, to);
        // Eight digits are too few to come near a tie of singles that they do not hit, but they can overflow a half.
        if (read == Numeral.NOT_SHORT || width < Float.BYTES) {
            double usual = width < Float.BYTES ? Double.NaN : Numeral.readUsual(text, start, to);
            if (Double.isNaN(usual) || NearestFloat.isTie(usual, width)) {
                return parseLong(text, start, to, sign, out, row);
            }
            out.set(row, width, Floats.toBits(usual, width) | sign);
            return Outcome.PARSED;
        }
        double magnitude = (double) Numeral.shortDigits(read) / NearestFloat.exactPower(Numeral.shortScale(read));
        out.set(row, width, Floats.toBits(magnitude, width) | sign);
        return Outcome.PARSED;
    }

    @Override
    public boolean readsNumerals() {
        return true;
    }

    @Override
    public String wanted() {
        return "a number such as 1234.5";
    }

    private Outcome parseLong(Buffer text, long from, long to, long sign, Buffer out, long row) {
        Numeral numeral = Numeral.scan(text, from, to);
        if (numeral == null) {
            boolean infinite = Ascii.isWord(text, from, to, INF) || Ascii.isWord(text, from, to, INFINITY);
            out.set(row, width, Floats.toBits(infinite ? Double.POSITIVE_INFINITY : Double.NaN, width) | sign);
            return infinite || Ascii.isWord(text, from, to, NAN) ? Outcome.PARSED : Outcome.MALFORMED;
        }
        long digits = numeral.digits(text);
        double magnitude = digits < 0 ? Double.NaN : NearestFloat.of(digits, numeral.lastPower());
        if (Double.isNaN(magnitude) || NearestFloat.isTie(magnitude, width)) {
            magnitude = byLibrary(text.slice(from, to - from).toBytes());
        }
        long bits = Floats.toBits(magnitude, width);
        out.set(row, width, bits | sign);
        return finite && Floats.fromBits(bits, width) > Double.MAX_VALUE ? Outcome.OUT_OF_RANGE : Outcome.PARSED;
    }

    private double byLibrary(byte[] number) {
        double nearest = JavaDoubleParser.parseDouble(number);
        return NearestFloat.isTie(nearest, width)
                ? NearestFloat.towards(nearest, JavaBigDecimalParser.parseBigDecimal(number))
                : nearest;
    }
}
