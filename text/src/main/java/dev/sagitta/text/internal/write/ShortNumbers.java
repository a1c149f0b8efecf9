package dev.sagitta.text.internal.write;

import dev.sagitta.compute.internal.run.Apart;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.text.FloatNotation;
import dev.sagitta.core.internal.text.Text;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Writes numbers whose parts each fit a word, as most do, in half the time of a format that is ready for any number.
final class ShortNumbers {
    // The letters, from the lowest byte on.
    private static final long TRUE = 0x6575_7274L;
    private static final long FALSE = 0x65_736C_6166L;

    private ShortNumbers() {}

    /// The texts of the values, or null unless all are short.
    static @Nullable List<Strand> of(ArrayData data, Scope scope) {
        int count = (int) data.length();
        Buffer wholes = scope.allocate(count, Long.BYTES);
        List<Buffer> parts = new ArrayList<>(List.of(wholes));
        boolean[] fits = {false};
        switch (data.type()) {
            case BooleanType _ -> Apart.run(() -> fits[0] = booleans(data.bits(), count, wholes));
            case IntType(int bits, boolean signed)
            when signed -> Apart.run(() -> fits[0] = integers(data.rows(0), bits / Byte.SIZE, count, wholes));
            case FloatType(int bits)
            when bits == Double.SIZE -> {
                parts.add(scope.allocate(count, Long.BYTES));
                Apart.run(() -> fits[0] = doubles(data.rows(0), count, wholes, parts.getLast()));
            }
            default -> {}
        }
        if (!fits[0]) {
            return null;
        }
        if (!(data.type() instanceof BooleanType)
                && hasSigns(data.rows(0), data.layout().width())) {
            parts.addFirst(signs(data.rows(0), data.layout().width(), count, scope));
        }
        parts.forEach(words -> clearNulls(data.valid(), count, words));
        return parts.stream().<Strand>map(Strand.Words::new).toList();
    }

    private static boolean booleans(Bitmap bits, int count, Buffer words) {
        for (int row = 0; row < count; row++) {
            words.setLong(row, FALSE ^ ((FALSE ^ TRUE) & -bits.bit(row)));
        }
        return true;
    }

    private static boolean integers(Buffer values, int width, int count, Buffer words) {
        for (long row = 0; row < count; row++) {
            long magnitude = Math.abs(values.getSigned(row, width));
            if (magnitude < 0 || magnitude >= Text.EIGHT_DIGITS) {
                return false;
            }
            words.setLong(row, Text.shortInteger((int) magnitude));
        }
        return true;
    }

    private static boolean doubles(Buffer values, int count, Buffer wholes, Buffer decimals) {
        for (long row = 0; row < count; row++) {
            double magnitude = Math.abs(Double.longBitsToDouble(values.getLong(row)));
            long scaled = FloatNotation.withFewDecimals(magnitude);
            if (scaled < 0 || magnitude >= Text.EIGHT_DIGITS) {
                return false;
            }
            long whole = scaled / FloatNotation.QUICK_SCALE;
            wholes.setLong(row, Text.shortInteger((int) whole));
            decimals.setLong(row, FloatNotation.pointAndDecimals((int) (scaled - whole * FloatNotation.QUICK_SCALE)));
        }
        return true;
    }

    private static boolean hasSigns(Buffer values, int width) {
        long seen = values.paddedLongAt(values.size() & -Long.BYTES);
        for (long word = 0, words = values.size() / Long.BYTES; word < words; word++) {
            seen |= values.getLong(word);
        }
        for (int bit = width * Byte.SIZE; bit < Long.SIZE; bit *= 2) {
            seen |= seen << bit;
        }
        return seen < 0;
    }

    private static Buffer signs(Buffer values, int width, int count, Scope scope) {
        Buffer words = scope.allocate(count, Long.BYTES);
        for (long row = 0; row < count; row++) {
            words.setLong(row, '-' & (values.getSigned(row, width) >> (Long.SIZE - 1)));
        }
        return words;
    }

    private static void clearNulls(Bitmap valid, int count, Buffer words) {
        for (long first = 0; first < count && !valid.isAllSet(); first += Long.SIZE) {
            for (long left = ~valid.word(first) & Bitmap.lowBits(count - first); left != 0; left &= left - 1) {
                words.setLong(first + Long.numberOfTrailingZeros(left), 0);
            }
        }
    }
}
