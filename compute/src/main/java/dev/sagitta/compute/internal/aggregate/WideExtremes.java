package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.WideIntegers;
import dev.sagitta.core.internal.memory.Buffer;

/// Finds the least and greatest among decimals of 128 or 256 bits.
final class WideExtremes {
    private WideExtremes() {}

    /// The row of the least value, then that of the greatest. There is at least one valid row.
    static long[] rows(ArrayData decimals) {
        Buffer values = decimals.rows(0);
        int width = decimals.layout().width();
        long least = decimals.valid().next(true, 0, decimals.length());
        long greatest = least;
        for (long row = least + 1; row < decimals.length(); row++) {
            row = nextOutside(decimals, row, least, greatest);
            if (row < decimals.length() && decimals.isValid(row)) {
                least = compare(values, row, least, width) < 0 ? row : least;
                greatest = compare(values, row, greatest, width) > 0 ? row : greatest;
            }
        }
        return new long[] {least, greatest};
    }

    /// Skips the rows that are null or plainly lie between the two, as most do while those fit a long.
    private static long nextOutside(ArrayData decimals, long from, long least, long greatest) {
        Buffer values = decimals.rows(0);
        int width = decimals.layout().width();
        int words = width / Long.BYTES;
        if (!WideIntegers.fitsLong(values, least, width) || !WideIntegers.fitsLong(values, greatest, width)) {
            return from;
        }
        long low = values.getLong(least * words);
        long range = values.getLong(greatest * words) - low;
        Bitmap valid = decimals.valid();
        for (long row = from; row < decimals.length(); row++) {
            long value = values.getLong(row * words);
            long sign = value >> (Long.SIZE - 1);
            long outside = Signs.below(range, value - low) | Signs.nonZero(values.getLong(row * words + 1) ^ sign);
            if ((Signs.bit(outside) & valid.bit(row)) != 0
                    || (words > 2 && !WideIntegers.fitsLong(values, row, width))) {
                return row;
            }
        }
        return decimals.length();
    }

    private static int compare(Buffer values, long left, long right, int width) {
        int words = width / Long.BYTES;
        int order = Long.compare(values.getLong((left + 1) * words - 1), values.getLong((right + 1) * words - 1));
        for (int word = words - 2; word >= 0 && order == 0; word--) {
            order = Long.compareUnsigned(values.getLong(left * words + word), values.getLong(right * words + word));
        }
        return order;
    }
}
