package dev.sagitta.compute.internal.notation;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.Types;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/// Parsers for guessing a type: each refuses text whose value would say less than the text does.
public final class Faithful {
    private static final int PHONE_DIGITS = 7;

    private Faithful() {}

    /// The parser for booleans, int64, float64, or a decimal, date, time or timestamp.
    public static Parser of(DataType type) {
        return switch (type) {
            case BooleanType _ -> new Truth();
            case IntType _ -> new Whole();
            case FloatType _ -> new FaithfulDouble();
            case DecimalType decimal -> new Decimal(new DecimalParser(decimal, true));
            case TimeType _ -> requireNonNull(Parser.of(type, true));
            default -> new Dated(requireNonNull(Parser.of(type, true)));
        };
    }

    /// The powers of ten from `-most` to `most`, each as two doubles whose sum it nearly is.
    public static double[] powers(int most) {
        return IntStream.rangeClosed(-most, most)
                .mapToObj(FaithfulDouble::power)
                .flatMapToDouble(power -> DoubleStream.of(power.high(), power.low()))
                .toArray();
    }

    /// Whether text that is not empty looks like `007`, `0x7` or a phone number with its plus.
    static boolean isCode(Buffer text, long from, long to) {
        long word = text.paddedLongAt(from);
        int sign = Ascii.signLength((int) word);
        long unsigned = word >>> (sign * Byte.SIZE);
        int second = (int) (unsigned >>> Byte.SIZE) & 0xFF;
        // Not zero unless a zero is followed by a digit or an x. Both are common alone, and so get no branch.
        long harmless = ((unsigned & 0xFF) ^ '0') | ((to - from - sign - 2) >> (Long.SIZE - 1)) | (~second & 0x10);
        return harmless == 0
                || ((byte) word == '+' && to - from > PHONE_DIGITS && Ascii.digitsEnd(text, from + 1, to) == to);
    }

    private record Truth() implements Parser {
        @Override
        public Outcome parse(Buffer text, long from, long to, Buffer out, long row) {
            return to - from == 1 ? Outcome.MALFORMED : new BooleanParser().parse(text, from, to, out, row);
        }

        @Override
        public String wanted() {
            return "true or false";
        }
    }

    private record Whole() implements Parser {
        private static final IntegerParser PLAIN = new IntegerParser(Types.int64());

        @Override
        public Outcome parse(Buffer text, long from, long to, Buffer out, long row) {
            return isCode(text, from, to) ? Outcome.MALFORMED : PLAIN.parse(text, from, to, out, row);
        }

        @Override
        public String wanted() {
            return PLAIN.wanted();
        }
    }

    private record Decimal(DecimalParser plain) implements Parser {
        @Override
        public Outcome parse(Buffer text, long from, long to, Buffer out, long row) {
            return isCode(text, from, to) ? Outcome.MALFORMED : plain.parse(text, from, to, out, row);
        }

        @Override
        public String wanted() {
            return plain.wanted();
        }
    }

    /// A year has four digits: `12345-01-02` is more likely a part number.
    private record Dated(Parser plain) implements Parser {
        @Override
        public Outcome parse(Buffer text, long from, long to, Buffer out, long row) {
            return Ascii.peek(text, from + 4, to) == '-' ? plain.parse(text, from, to, out, row) : Outcome.MALFORMED;
        }

        @Override
        public String wanted() {
            return plain.wanted();
        }
    }
}
