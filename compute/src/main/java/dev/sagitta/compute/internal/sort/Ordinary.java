package dev.sagitta.compute.internal.sort;

import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.compute.internal.run.Words;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.FloatType;

/// The rows that are neither null nor NaN, which are all that quantiles look at.
public final class Ordinary {
    private Ordinary() {}

    /// For plain rows that are not of the null type.
    public static Bitmap rows(ArrayData rows, Scope scope) {
        if (!(rows.type() instanceof FloatType)) {
            return rows.valid();
        }
        Words reader = Words.of(rows.type());
        Lane lane = Lanes.of(rows.type());
        long magnitude = Bitmap.lowBits(lane.bits() - 1);
        long infinity = Floats.toBits(Double.POSITIVE_INFINITY, lane.width());
        Buffer numbers = scope.allocateBits(rows.length());
        Pieces.of(rows.length()).forEach(piece -> {
            long[] block = new long[Words.BLOCK];
            for (long from = piece.from(); from < piece.to(); from += Words.BLOCK) {
                int count = (int) Math.min(Words.BLOCK, piece.to() - from);
                reader.read(rows, from, count, block);
                boolean some = hasNan(block, count, magnitude, infinity);
                for (int first = 0; first < count; first += Long.SIZE) {
                    long nans = 0;
                    for (int i = first; some && i < first + Long.SIZE; i++) {
                        nans |= Signs.bit(infinity - (block[i] & magnitude)) << i;
                    }
                    numbers.setLong((from + first) / Long.SIZE, rows.valid().word(from + first, piece.to()) & ~nans);
                }
            }
        });
        Bitmap ordinary = new Bitmap(numbers, 0);
        return ordinary.count(0, rows.length()) == rows.length() ? Bitmap.ALL_SET : ordinary;
    }

    private static boolean hasNan(long[] block, int count, long magnitude, long infinity) {
        long signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= infinity - (block[i] & magnitude);
        }
        return signs < 0;
    }
}
