package dev.sagitta.compute.internal.select;

import dev.sagitta.compute.internal.run.VectorCopy;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.lang.invoke.MethodHandles;

/// The time goes in cache misses. The fewer branches and stores a row takes, the more of them overlap.
final class ScalarTake implements TakeLoop {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final Lane LANE = SPEC.indices();
    private static final int WIDTH = SPEC.width();
    private static final boolean PRIMITIVE = Integer.bitCount(WIDTH) == 1 && WIDTH <= Long.BYTES;
    private static final boolean VECTORS = SPEC.vectors();
    private static final boolean SHORT = Buffer.isShort(WIDTH);

    @Override
    public long values(Buffer values, long bound, boolean inRange, ArrayData indices, long from, long to, Buffer out) {
        Buffer positions = indices.rows(0);
        if (inRange) {
            copyAll(values, positions, from, to, out);
        } else {
            for (long row = from; row < to; row++) {
                row = whileInRange(values, bound, positions, row, to, out);
                if (row < to && indices.isValid(row)) {
                    return row;
                }
            }
        }
        if (indices.validity() != null) {
            clearNulls(indices.valid(), from, to, out);
        }
        return DONE;
    }

    @Override
    public long bits(Bitmap bits, long bound, ArrayData indices, long from, long to, Buffer out) {
        Buffer positions = indices.rows(0);
        Bitmap validIndices = indices.valid();
        for (long first = from; first < to; first += Long.SIZE) {
            long valid = validIndices.word(first, to);
            long word = 0;
            for (int bit = 0, count = (int) Math.min(Long.SIZE, to - first); bit < count; bit++) {
                long index = LANE.read(positions, first + bit);
                if (Long.compareUnsigned(index, bound) < 0) {
                    word |= bits.bit(index) << bit;
                } else if ((valid >>> bit & 1) != 0) {
                    return first + bit;
                }
            }
            out.setLong(first >>> 6, word & valid);
        }
        return DONE;
    }

    private static void clearNulls(Bitmap valid, long from, long to, Buffer out) {
        try (Scope scratch = Scope.open()) {
            Buffer zero = scratch.allocate(WIDTH).zeroed();
            for (long first = from; first < to; first += Long.SIZE) {
                for (long nulls = ~valid.word(first) & Bitmap.lowBits(to - first); nulls != 0; nulls &= nulls - 1) {
                    copy(zero, 0, out, first + Long.numberOfTrailingZeros(nulls));
                }
            }
        }
    }

    private static void copyAll(Buffer values, Buffer positions, long from, long to, Buffer out) {
        for (long row = from; row < to; row++) {
            copy(values, LANE.read(positions, row), out, row);
        }
    }

    /// Returns the first row that it could not copy.
    private static long whileInRange(Buffer values, long bound, Buffer positions, long from, long to, Buffer out) {
        for (long row = from; row < to; row++) {
            long index = LANE.read(positions, row);
            if (Long.compareUnsigned(index, bound) >= 0) {
                return row;
            }
            copy(values, index, out, row);
        }
        return to;
    }

    private static void copy(Buffer values, long index, Buffer out, long row) {
        if (PRIMITIVE) {
            out.set(row, WIDTH, values.getSigned(index, WIDTH));
        } else if (VECTORS) {
            VectorCopy.narrow(values, index * WIDTH, out, row * WIDTH);
        } else if (SHORT) {
            values.copyShort(index * WIDTH, out, row * WIDTH, WIDTH);
        } else {
            values.copyTo(index * WIDTH, out, row * WIDTH, WIDTH);
        }
    }
}
