package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.text.scan.Measure;
import dev.sagitta.compute.internal.text.scan.Strings;
import dev.sagitta.core.internal.memory.Buffer;

final class RowsLoop implements Rows {
    // The JIT compiles a method well only after many calls, so each call of a loop does few rows.
    private static final long STRIDE = 1024;

    @Override
    public void test(Strings text, Measure test, Buffer bits) {
        for (long first = 0; first < text.rows(); first += Long.SIZE) {
            bits.setLong(first >>> 6, word(text, test, first, (int) Math.min(Long.SIZE, text.rows() - first)));
        }
    }

    @Override
    public void retest(Strings text, Measure test, Buffer bits) {
        for (long first = 0; first < text.rows(); first += Long.SIZE) {
            long word = 0;
            for (long left = bits.getLong(first >>> 6); left != 0; left &= left - 1) {
                long row = first + Long.numberOfTrailingZeros(left);
                word |= test.of(text.bytes(), text.start(row), text.start(row + 1)) << row;
            }
            bits.setLong(first >>> 6, word);
        }
    }

    @Override
    public void measure(Strings text, Measure measure, Buffer integers, int width) {
        for (long first = 0; first < text.rows(); first += STRIDE) {
            measure(text, measure, first, Math.min(text.rows(), first + STRIDE), integers, width);
        }
    }

    private static long word(Strings text, Measure test, long first, int count) {
        Buffer bytes = text.bytes();
        long start = text.start(first);
        long word = 0;
        for (int row = 0; row < count; row++) {
            long end = text.start(first + row + 1);
            word |= test.of(bytes, start, end) << row;
            start = end;
        }
        return word;
    }

    private static void measure(Strings text, Measure measure, long from, long to, Buffer integers, int width) {
        Buffer bytes = text.bytes();
        long start = text.start(from);
        for (long row = from; row < to; row++) {
            long end = text.start(row + 1);
            long result = measure.of(bytes, start, end);
            if (width == Integer.BYTES) {
                integers.setInt(row, (int) result);
            } else {
                integers.setLong(row, result);
            }
            start = end;
        }
    }
}
