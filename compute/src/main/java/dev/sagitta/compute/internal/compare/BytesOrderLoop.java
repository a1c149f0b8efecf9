package dev.sagitta.compute.internal.compare;

import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Views;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.lang.invoke.MethodHandles;

/// Settles most pairs without a branch by their first bytes, then goes back to the ties.
final class BytesOrderLoop implements BytesOrder {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final Comparison OPERATION = SPEC.call().operation();
    private static final boolean ORDERS = OPERATION.needsOrder();
    private static final boolean LEFT_CONSTANT = SPEC.call().leftConstant();
    private static final boolean RIGHT_CONSTANT = SPEC.call().rightConstant();
    private static final Layout LEFT = SPEC.left();
    private static final Layout RIGHT = SPEC.right();
    private static final boolean ALIKE = LEFT.equals(RIGHT);
    // A view holds only four bytes of a long value.
    private static final int KEY_BYTES =
            LEFT.kind() == Layout.Kind.VIEW || RIGHT.kind() == Layout.Kind.VIEW ? Integer.BYTES : Long.BYTES;

    @Override
    public void compare(Work work, Scope scratch) {
        Rows left = Rows.of(work.input(0), scratch);
        Rows right = Rows.of(work.input(1), scratch);
        if (ORDERS) {
            order(work, left, right, scratch);
            return;
        }
        for (long first = 0; first < work.length(); first += Long.SIZE) {
            long valid = work.valid().word(first, work.length());
            int count = (int) Math.min(Long.SIZE, work.length() - first);
            work.out().setLong(first / Long.SIZE, equal(left, right, first, count, valid) & valid);
        }
    }

    @Override
    public long[] extremeRows(ArrayData values, Scope scratch) {
        Rows rows = Rows.of(values, scratch);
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

    @Override
    public void keys(boolean ofLeft, Rows rows, Buffer keys) {
        for (long row = 0, count = keys.size() / Long.BYTES; row < count; row++) {
            keys.setLong(row, ofLeft || ALIKE ? key(LEFT, rows, row) : key(RIGHT, rows, row));
        }
    }

    @Override
    public void settle(Work work, Rows left, Rows right, Bitmap less, Bitmap greater) {
        for (long first = 0, length = work.length(); first < length; first += Long.SIZE) {
            long valid = work.valid().word(first, length);
            work.out()
                    .setLong(
                            first / Long.SIZE,
                            settled(left, right, first, less.word(first), greater.word(first), valid) & valid);
        }
    }

    private static long settled(Rows left, Rows right, long first, long lessKeys, long greaterKeys, long valid) {
        long less = lessKeys;
        long greater = greaterKeys;
        for (long ties = valid & ~(less | greater); ties != 0; ties &= ties - 1) {
            int bit = Long.numberOfTrailingZeros(ties);
            long order = settle(left, LEFT_CONSTANT ? 0 : first + bit, right, RIGHT_CONSTANT ? 0 : first + bit);
            less |= Signs.bit(order) << bit;
            greater |= Signs.bit(-order) << bit;
        }
        return OPERATION.answers(less, greater);
    }

    private static long equal(Rows left, Rows right, long first, int count, long valid) {
        long constantSize = size(RIGHT, right, 0);
        long constantHead = head(RIGHT, right, 0);
        long differs = 0;
        for (int bit = count - 1; bit >= 0; bit--) {
            long size = RIGHT_CONSTANT ? constantSize : size(RIGHT, right, first + bit);
            differs = 2 * differs + Signs.bit(Signs.nonZero(size(LEFT, left, LEFT_CONSTANT ? 0 : first + bit) ^ size));
        }
        for (long alike = valid & ~differs; alike != 0; alike &= alike - 1) {
            int bit = Long.numberOfTrailingZeros(alike);
            long size = RIGHT_CONSTANT ? constantSize : size(RIGHT, right, first + bit);
            long heads = head(LEFT, left, LEFT_CONSTANT ? 0 : first + bit)
                    ^ (RIGHT_CONSTANT ? constantHead : head(RIGHT, right, first + bit));
            differs |= Signs.bit(Signs.nonZero(firstBytes(heads, size, KEY_BYTES))) << bit;
        }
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
    private static long key(Layout layout, Rows rows, long row) {
        if (layout.kind() != Layout.Kind.BINARY) {
            return Long.reverseBytes(firstBytes(head(layout, rows, row), size(layout, rows, row), KEY_BYTES));
        }
        // Spelled out, as the JIT inlines only so deep.
        Buffer offsets = rows.slots();
        long start = layout.width() == Integer.BYTES ? offsets.getInt(row) : offsets.getLong(row);
        long end = layout.width() == Integer.BYTES ? offsets.getInt(row + 1) : offsets.getLong(row + 1);
        return Long.reverseBytes(firstBytes(wordAt(rows.data(), start), end - start, KEY_BYTES));
    }

    /// The first `size` bytes of a word, but no more than `most`, with zeros after them.
    private static long firstBytes(long word, long size, int most) {
        long past = (most - 1 - size) >> (Long.SIZE - 1);
        return word & (~(-1L << (size * Byte.SIZE)) | past) & Bitmap.lowBits((long) most * Byte.SIZE);
    }

    /// The order of two valid rows whose keys are equal.
    private static long settle(Rows left, long i, Rows right, long j) {
        long leftSize = size(LEFT, left, i);
        long rightSize = size(RIGHT, right, j);
        long common = Math.min(leftSize, rightSize);
        Buffer leftBytes = buffer(LEFT, left, i);
        Buffer rightBytes = buffer(RIGHT, right, j);
        long leftStart = start(LEFT, left, i);
        long rightStart = start(RIGHT, right, j);
        for (long at = KEY_BYTES; at < common; at += Long.BYTES) {
            long a = firstBytes(wordAt(leftBytes, leftStart + at), common - at, Long.BYTES);
            long b = firstBytes(wordAt(rightBytes, rightStart + at), common - at, Long.BYTES);
            if (a != b) {
                return 1 - 2 * Signs.bit(Signs.below(Long.reverseBytes(a), Long.reverseBytes(b)));
            }
        }
        return leftSize - rightSize;
    }

    private static long size(Layout layout, Rows rows, long row) {
        if (layout.kind() == Layout.Kind.BINARY) {
            return start(layout, rows, row + 1) - start(layout, rows, row);
        }
        return layout.kind() == Layout.Kind.VIEW ? Views.length(rows.slots(), row) : layout.width();
    }

    private static Buffer buffer(Layout layout, Rows rows, long row) {
        return isPointer(layout, rows, row)
                ? rows.buffers().get(1 + Views.bufferIndex(rows.slots(), row))
                : rows.data();
    }

    /// Where the row starts in its buffer.
    private static long start(Layout layout, Rows rows, long row) {
        if (layout.kind() == Layout.Kind.VIEW) {
            return isPointer(layout, rows, row) ? Views.position(rows.slots(), row) : row * Views.WIDTH + Integer.BYTES;
        }
        return layout.kind() == Layout.Kind.BINARY
                ? (layout.width() == Integer.BYTES
                        ? rows.slots().getInt(row)
                        : rows.slots().getLong(row))
                : row * layout.width();
    }

    private static boolean isPointer(Layout layout, Rows rows, long row) {
        return layout.kind() == Layout.Kind.VIEW && Views.length(rows.slots(), row) > Views.MAX_INLINE;
    }

    /// A word that starts with the row's key bytes and goes on with anything. Safe under a null too.
    private static long head(Layout layout, Rows rows, long row) {
        if (layout.kind() == Layout.Kind.VIEW) {
            return rows.slots().getInt(4 * row + 1);
        }
        long start = start(layout, rows, row);
        return layout.kind() == Layout.Kind.FIXED && layout.width() >= Long.BYTES
                ? rows.data().longAt(start)
                : wordAt(rows.data(), start);
    }

    /// A word that starts with the bytes from `position` on, in a buffer of eight or more, without a branch.
    private static long wordAt(Buffer bytes, long position) {
        long past = position + Long.BYTES - bytes.size();
        long back = past & ~(past >> (Long.SIZE - 1));
        return bytes.longAt(position - back) >>> (back * Byte.SIZE);
    }
}
