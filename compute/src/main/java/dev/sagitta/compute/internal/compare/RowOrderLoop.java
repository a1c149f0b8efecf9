package dev.sagitta.compute.internal.compare;

import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

/// Settles most pairs by a key: the most significant eight bytes of each value, as an unsigned number.
final class RowOrderLoop implements RowOrder {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final Layout LEFT = SPEC.left();
    private static final Layout RIGHT = SPEC.right();
    // A view holds only four bytes of a long value.
    private static final int KEY_BYTES =
            LEFT.kind() == Layout.Kind.VIEW || RIGHT.kind() == Layout.Kind.VIEW ? Integer.BYTES : Long.BYTES;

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

    /// Safe under a null too: offsets are sound there, and a view is not followed.
    private static long key(Layout layout, Rows rows, long row) {
        if (SPEC.numbers()) {
            return rows.slots().getLong((row + 1) * (layout.width() / Long.BYTES) - 1) ^ Long.MIN_VALUE;
        }
        if (layout.kind() == Layout.Kind.VIEW) {
            return (long) Integer.reverseBytes(rows.slots().getInt(4 * row + 1)) << Integer.SIZE;
        }
        return Rows.word(rows.bytes(layout, row), rows.start(layout, row), Math.min(KEY_BYTES, rows.size(layout, row)));
    }

    /// The order of two valid rows whose keys are equal. Unless `needsOrder`, any difference may come as either sign.
    private static long settle(Rows left, long i, Rows right, long j, boolean needsOrder) {
        if (SPEC.numbers()) {
            return settleNumbers(left.slots(), i, right.slots(), j);
        }
        long leftSize = left.size(LEFT, i);
        long rightSize = right.size(RIGHT, j);
        long common = Math.min(leftSize, rightSize);
        if (common <= KEY_BYTES || (leftSize != rightSize && !needsOrder)) {
            return leftSize - rightSize;
        }
        Buffer leftBytes = left.bytes(LEFT, i);
        Buffer rightBytes = right.bytes(RIGHT, j);
        long leftStart = left.start(LEFT, i);
        long rightStart = right.start(RIGHT, j);
        for (long at = KEY_BYTES; at < common; at += Long.BYTES) {
            long count = Math.min(Long.BYTES, common - at);
            int order = Long.compareUnsigned(
                    Rows.word(leftBytes, leftStart + at, count), Rows.word(rightBytes, rightStart + at, count));
            if (order != 0) {
                return order;
            }
        }
        return leftSize - rightSize;
    }

    private static long settleNumbers(Buffer left, long i, Buffer right, long j) {
        int words = LEFT.width() / Long.BYTES;
        int order = 0;
        for (int word = words - 2; word >= 0 && order == 0; word--) {
            order = Long.compareUnsigned(left.getLong(i * words + word), right.getLong(j * words + word));
        }
        return order;
    }
}
