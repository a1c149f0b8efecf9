package dev.sagitta.compute.internal.cumulative;

import dev.sagitta.compute.internal.cast.Unscaled;
import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DecimalType;
import java.math.BigInteger;

/// The running total of decimals of 128 or 256 bits: in a long for as long as it fits.
final class DecimalTotal implements RunningLoop {
    private final Unscaled digits;

    DecimalTotal(DecimalType type) {
        digits = Unscaled.of(type);
    }

    @Override
    public long run(Buffer values, Bitmap valid, long length, Buffer state, Buffer out) {
        long row = 0;
        if (digits.fitsLong(state, 0)) {
            for (long total = digits.getLong(state, 0); row < length && digits.fitsLong(values, row); row++) {
                long value = digits.getLong(values, row) & -valid.bit(row);
                if (Signs.sumOverflows(total, value) < 0) {
                    break;
                }
                total += value;
                digits.setProduct(out, row, total, 1);
            }
        }
        BigInteger total = row == 0 ? digits.get(state, 0) : digits.get(out, row - 1);
        for (; row < length; row++) {
            total = valid.get(row) ? total.add(digits.get(values, row)) : total;
            if (!digits.set(out, row, total)) {
                return row;
            }
        }
        digits.set(state, 0, total);
        return BinaryLoop.DONE;
    }
}
