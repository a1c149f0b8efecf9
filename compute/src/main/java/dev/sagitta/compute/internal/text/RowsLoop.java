package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.text.scan.Measure;
import dev.sagitta.compute.internal.text.scan.Strings;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;

final class RowsLoop implements Rows {
    @Override
    public void test(Strings text, Measure test, Buffer bits) {
        Buffer bytes = text.bytes();
        long start = 0;
        long word = 0;
        for (long row = 0; row < text.rows(); row++) {
            long end = text.start(row + 1);
            // Storing each time costs less than a second loop.
            word = (word & ((1L << row) - 1)) | test.of(bytes, start, end) << row;
            bits.setLong(row >>> 6, word);
            start = end;
        }
    }

    @Override
    public void measure(Strings text, Measure measure, Buffer integers, int width) {
        Buffer bytes = text.bytes();
        long start = 0;
        for (long row = 0; row < text.rows(); row++) {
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

    @Override
    public void edit(Strings text, Bitmap valid, Edit edit, StringsWriter out) {
        Buffer bytes = text.bytes();
        long start = 0;
        for (long row = 0; row < text.rows(); row++) {
            long end = text.start(row + 1);
            if (valid.get(row)) {
                edit.write(bytes, start, end, out);
            }
            out.endValue();
            start = end;
        }
    }
}
