package dev.sagitta.compute.internal.compare;

import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

/// Settles most pairs by a key: the most significant eight bytes of each value, as an unsigned number.
final class RowOrderLoop implements RowOrder {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final Spans LEFT = Spans.of(SPEC.left());
    private static final Spans RIGHT = Spans.of(SPEC.right());
    private static final int WORDS = SPEC.left().width() / Long.BYTES;
    // A view holds only four bytes of a long value.
    private static final int KEY_BYTES =
            LEFT instanceof Spans.Viewed || RIGHT instanceof Spans.Viewed ? Integer.BYTES : Long.BYTES;

    @Override
    public void compareAll(Comparison comparison, Work work) {
        Rows left = new Rows(work.input(0));
        Rows right = new Rows(work.input(1));
        long leftMask = work.input(0).length() == 1 ? 0 : -1;
        long rightMask = work.input(1).length() == 1 ? 0 : -1;
        boolean needsOrder = comparison.needsOrder();
        for (long first = 0; first < work.length(); first += Long.SIZE) {
            long valid = work.valid().word(first, work.length());
            long less = 0;
            long greater = 0;
            for (int bit = 0, count = (int) Math.min(Long.SIZE, work.length() - first); bit < count; bit++) {
                long order = Long.compareUnsigned(
                        key(LEFT, left, (first + bit) & leftMask), key(RIGHT, right, (first + bit) & rightMask));
                less |= order >>> (Long.SIZE - 1) << bit;
                greater |= -order >>> (Long.SIZE - 1) << bit;
            }
            for (long ties = valid & ~(less | greater); ties != 0; ties &= ties - 1) {
                int bit = Long.numberOfTrailingZeros(ties);
                long order = settle(left, (first + bit) & leftMask, right, (first + bit) & rightMask, needsOrder);
                less |= order >>> (Long.SIZE - 1) << bit;
                greater |= -order >>> (Long.SIZE - 1) << bit;
            }
            work.out().setLong(first / Long.SIZE, comparison.answers(less, greater) & valid);
        }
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
                        && (key != leastKey || settle(rows, row, rows, least, true) < 0)) {
                    least = row;
                    leastKey = key;
                }
                if (Long.compareUnsigned(key, greatestKey) >= 0
                        && (key != greatestKey || settle(rows, row, rows, greatest, true) > 0)) {
                    greatest = row;
                    greatestKey = key;
                }
            }
        }
        return new long[] {least, greatest};
    }

    private static long key(Spans spans, Rows rows, long row) {
        return SPEC.numbers()
                ? rows.slots().getLong((row + 1) * WORDS - 1) ^ Long.MIN_VALUE
                : spans.prefix(rows, row, KEY_BYTES);
    }

    /// The order of two valid rows whose keys are equal. Unless `needsOrder`, any difference may come as either sign.
    private static long settle(Rows left, long i, Rows right, long j, boolean needsOrder) {
        if (SPEC.numbers()) {
            return settleNumbers(left.slots(), i, right.slots(), j);
        }
        long leftSize = LEFT.size(left, i);
        long rightSize = RIGHT.size(right, j);
        long common = Math.min(leftSize, rightSize);
        if (common <= KEY_BYTES || (leftSize != rightSize && !needsOrder)) {
            return leftSize - rightSize;
        }
        Buffer leftBytes = LEFT.buffer(left, i);
        Buffer rightBytes = RIGHT.buffer(right, j);
        long leftStart = LEFT.start(left, i);
        long rightStart = RIGHT.start(right, j);
        for (long at = KEY_BYTES; at < common; at += Long.BYTES) {
            long count = Math.min(Long.BYTES, common - at);
            int order = Long.compareUnsigned(
                    Spans.word(leftBytes, leftStart + at, count), Spans.word(rightBytes, rightStart + at, count));
            if (order != 0) {
                return order;
            }
        }
        return leftSize - rightSize;
    }

    private static long settleNumbers(Buffer left, long i, Buffer right, long j) {
        int order = 0;
        for (int word = WORDS - 2; word >= 0 && order == 0; word--) {
            order = Long.compareUnsigned(left.getLong(i * WORDS + word), right.getLong(j * WORDS + word));
        }
        return order;
    }
}
