package dev.sagitta.compute.internal.compare;

import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

/// Compares decimals of 128 or 256 bits by subtracting them, word by word.
final class DecimalOrder implements RowOrder {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final Comparison OPERATION = SPEC.call().operation();
    private static final boolean ORDERS = OPERATION.needsOrder();
    private static final boolean ASKS_GREATER = OPERATION.asksGreater();
    private static final int WORDS = SPEC.left().width() / Long.BYTES;
    private static final long ROW_BYTES = SPEC.left().width();

    @Override
    public long answers(Rows left, Rows right, long first, int count, long valid) {
        long found = 0;
        for (long row = first + count - 1; row >= first; row--) {
            Buffer a = left.slots().slice(SPEC.call().leftConstant() ? 0 : row * ROW_BYTES, ROW_BYTES);
            Buffer b = right.slots().slice(SPEC.call().rightConstant() ? 0 : row * ROW_BYTES, ROW_BYTES);
            found = 2 * found + Signs.bit(!ORDERS ? differs(a, b) : ASKS_GREATER ? less(b, 0, a, 0) : less(a, 0, b, 0));
        }
        return OPERATION.answersFromTest(found);
    }

    @Override
    public long[] extremeRows(ArrayData values) {
        Buffer rows = values.rows(0);
        long least = values.valid().next(true, 0, values.length());
        long greatest = least;
        for (long row = least; row < values.length(); row++) {
            // A new extreme is rare, so validity is seldom read.
            if (less(rows, row, rows, least) < 0 && values.isValid(row)) {
                least = row;
            } else if (less(rows, greatest, rows, row) < 0 && values.isValid(row)) {
                greatest = row;
            }
        }
        return new long[] {least, greatest};
    }

    private static long differs(Buffer a, Buffer b) {
        long difference = 0;
        for (int word = 0; word < WORDS; word++) {
            difference |= a.getLong(word) ^ b.getLong(word);
        }
        return Signs.nonZero(difference);
    }

    private static long less(Buffer left, long i, Buffer right, long j) {
        long borrow = 0;
        for (int word = 0; word < WORDS; word++) {
            long toUnsigned = word == WORDS - 1 ? Long.MIN_VALUE : 0;
            long a = left.getLong(i * WORDS + word) ^ toUnsigned;
            long b = right.getLong(j * WORDS + word) ^ toUnsigned;
            borrow = Signs.borrow(a, b, a - b - Signs.bit(borrow));
        }
        return borrow;
    }
}
