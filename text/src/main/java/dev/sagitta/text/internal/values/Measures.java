package dev.sagitta.text.internal.values;

import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.util.stream.Stream;

/// Takes numbers with a unit or a currency sign, such as `12 kg`, `$1,249.50` and `15%`, and keeps them as text.
public record Measures() implements Form {
    private static final int LONGEST_UNIT = 4;
    private static final byte[][] SIGNS = Stream.of("$", "%", "\u20ac", "\u00a3", "\u00a5", "\u20b9", "\u00b0")
            .map(Ascii::bytes)
            .toArray(byte[][]::new);

    @Override
    public DataType type() {
        return Types.string();
    }

    @Override
    public boolean takes(Cells cells, int row, Scratch scratch) {
        Buffer text = cells.text();
        long to = cells.end(row);
        long from = Ascii.skipSpace(text, cells.start(row), to);
        from += Ascii.signLength(Ascii.peek(text, from, to));
        long digits = Ascii.skipSpace(text, from + signLength(text, from, to), to);
        long end = digits;
        while (end < to && (Ascii.isDigit(text.getByte(end)) || text.getByte(end) == '.' || text.getByte(end) == ',')) {
            end++;
        }
        long unit = Ascii.skipSpace(text, end, to);
        return Ascii.isDigit(Ascii.peek(text, digits, to))
                && (digits > from ? unit == to : isUnit(text, unit, to, unit > end));
    }

    @Override
    public ArrayData read(Cells cells, Scope scope) {
        return cells.strings(type(), scope);
    }

    /// Letters count only after a space, as `12A` is a code.
    private static boolean isUnit(Buffer text, long from, long to, boolean afterSpace) {
        long letters = from + signLength(text, from, to);
        long end = letters;
        while (end < to && (Character.isLetter(text.getByte(end)) || text.getByte(end) == '/')) {
            end++;
        }
        return end == to && end > from && end - letters <= LONGEST_UNIT && (afterSpace || letters > from);
    }

    private static int signLength(Buffer text, long from, long to) {
        for (byte[] sign : SIGNS) {
            if (Ascii.startsWith(text, from, to, sign)) {
                return sign.length;
            }
        }
        return 0;
    }
}
