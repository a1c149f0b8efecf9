package dev.sagitta.compute.internal.compare;

import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

/// Settles most pairs without a branch by their first bytes, then goes back to the ties.
final class BytesOrder implements RowOrder {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final Comparison OPERATION = SPEC.call().operation();
    private static final boolean ORDERS = OPERATION.needsOrder();
    private static final boolean LEFT_CONSTANT = SPEC.call().leftConstant();
    private static final boolean RIGHT_CONSTANT = SPEC.call().rightConstant();
    private static final Spans LEFT = Spans.of(SPEC.left());
    private static final Spans RIGHT = Spans.of(SPEC.right());
    // A view holds only four bytes of a long value.
    private static final int KEY_BYTES =
            LEFT instanceof Spans.Viewed || RIGHT instanceof Spans.Viewed ? Integer.BYTES : Long.BYTES;

    @Override
    public long answers(Rows left, Rows right, long first, int count, long valid) {
        return ORDERS ? ordered(left, right, first, count, valid) : equal(left, right, first, count, valid);
    }

    @Override
    public long[] extremeRows(ArrayData values) {
        Rows rows = new Rows(values);
        Bitmap valid = values.valid();
        long least = valid.next(true, 0, values.length());
        long greatest = least;
        long leastKey = key(LEFT, rows, least);
        long greatestKey = leastKey;
        for (long first = 0; first < values.length(); first += Long.SIZE) {
            for (long bits = valid.word(first, values.length()); bits != 0; bits &= bits - 1) {
                long row = first + Long.numberOfTrailingZeros(bits);
                long key = key(LEFT, rows, row);
                if (Long.compareUnsigned(key, leastKey) <= 0
                        && (key != leastKey || settle(rows, row, rows, least) < 0)) {
                    least = row;
                    leastKey = key;
                }
                if (Long.compareUnsigned(key, greatestKey) >= 0
                        && (key != greatestKey || settle(rows, row, rows, greatest) > 0)) {
                    greatest = row;
                    greatestKey = key;
                }
            }
        }
        return new long[] {least, greatest};
    }

    private static long ordered(Rows left, Rows right, long first, int count, long valid) {
        long leftKey = key(LEFT, left, 0);
        long rightKey = key(RIGHT, right, 0);
        long less = 0;
        long greater = 0;
        for (long row = first; row < first + count; row++) {
            long a = LEFT_CONSTANT ? leftKey : key(LEFT, left, row);
            long b = RIGHT_CONSTANT ? rightKey : key(RIGHT, right, row);
            less = 2 * less + Signs.bit(Signs.below(a, b));
            greater = 2 * greater + Signs.bit(Signs.below(b, a));
        }
        less = Long.reverse(less) >>> -count;
        greater = Long.reverse(greater) >>> -count;
        for (long ties = valid & ~(less | greater); ties != 0; ties &= ties - 1) {
            int bit = Long.numberOfTrailingZeros(ties);
            long order = settle(left, LEFT_CONSTANT ? 0 : first + bit, right, RIGHT_CONSTANT ? 0 : first + bit);
            less |= Signs.bit(order) << bit;
            greater |= Signs.bit(-order) << bit;
        }
        return OPERATION.answers(less, greater);
    }

    private static long equal(Rows left, Rows right, long first, int count, long valid) {
        long constantSize = RIGHT.size(right, 0);
        long constantHead = RIGHT.head(right, 0);
        long differs = 0;
        for (long row = first; row < first + count; row++) {
            long i = LEFT_CONSTANT ? 0 : row;
            long size = RIGHT_CONSTANT ? constantSize : RIGHT.size(right, row);
            long heads = LEFT.head(left, i) ^ (RIGHT_CONSTANT ? constantHead : RIGHT.head(right, row));
            differs = 2 * differs
                    + Signs.bit(Signs.nonZero((LEFT.size(left, i) ^ size) | firstBytes(heads, size, KEY_BYTES)));
        }
        differs = Long.reverse(differs) >>> -count;
        for (long ties = RIGHT_CONSTANT && constantSize <= KEY_BYTES ? 0 : valid & ~differs;
                ties != 0;
                ties &= ties - 1) {
            int bit = Long.numberOfTrailingZeros(ties);
            long order = settle(left, LEFT_CONSTANT ? 0 : first + bit, right, RIGHT_CONSTANT ? 0 : first + bit);
            differs |= Signs.bit(Signs.nonZero(order)) << bit;
        }
        return OPERATION.answersFromTest(differs);
    }

    /// A row's first bytes as a number that orders as they do.
    private static long key(Spans spans, Rows rows, long row) {
        return Long.reverseBytes(firstBytes(spans.head(rows, row), spans.size(rows, row), KEY_BYTES));
    }

    /// The first `size` bytes of a word, but no more than `most`, with zeros after them.
    private static long firstBytes(long word, long size, int most) {
        long past = (most - 1 - size) >> (Long.SIZE - 1);
        return word & (~(-1L << (size * Byte.SIZE)) | past) & Bitmap.lowBits((long) most * Byte.SIZE);
    }

    /// The order of two valid rows whose keys are equal.
    private static long settle(Rows left, long i, Rows right, long j) {
        long leftSize = LEFT.size(left, i);
        long rightSize = RIGHT.size(right, j);
        long common = Math.min(leftSize, rightSize);
        Buffer leftBytes = LEFT.buffer(left, i);
        Buffer rightBytes = RIGHT.buffer(right, j);
        long leftStart = LEFT.start(left, i);
        long rightStart = RIGHT.start(right, j);
        for (long at = KEY_BYTES; at < common; at += Long.BYTES) {
            long a = firstBytes(leftBytes.paddedLongAt(leftStart + at), common - at, Long.BYTES);
            long b = firstBytes(rightBytes.paddedLongAt(rightStart + at), common - at, Long.BYTES);
            if (a != b) {
                return 1 - 2 * Signs.bit(Signs.below(Long.reverseBytes(a), Long.reverseBytes(b)));
            }
        }
        return leftSize - rightSize;
    }
}
