package dev.sagitta.compute.internal.compare;

import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.BitWriter;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.data.WideIntegers;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.Types;
import java.math.BigDecimal;
import java.math.BigInteger;

/// Compares numbers that no one lane holds exactly, such as nanoseconds with the year 9999, or a large int64 with 0.5.
record ExactComparison(Comparison comparison, Side left, Side right) {
    // Doubles this far apart, relatively, are in the right order in spite of their rounding.
    private static final double CLEARLY_APART = 0x1p-50;

    /// The stored numbers of one argument, each times `factor`.
    record Side(Lane lane, long factor) {
        double roughly(long stored) {
            if (lane.isFloat()) {
                return Floats.fromBits(stored, lane.width());
            }
            return ((double) stored + (lane.isUnsigned() && stored < 0 ? 0x1p64 : 0)) * (double) factor;
        }

        BigDecimal exactly(long stored) {
            if (lane.isFloat()) {
                return new BigDecimal(roughly(stored));
            }
            BigInteger whole = lane.isUnsigned() ? WideIntegers.unsigned(stored) : BigInteger.valueOf(stored);
            return new BigDecimal(whole.multiply(BigInteger.valueOf(factor)));
        }
    }

    /// A kernel that runs `quick`, and compares exactly each piece whose values that cannot convert.
    Kernel behind(Kernel quick) {
        return new Kernel(Types.bool(), work -> {
            try {
                quick.fill(work);
            } catch (ValueException _) {
                Buffer lefts = work.values(0);
                Buffer rights = work.values(1);
                BitWriter answers = new BitWriter(work.out());
                for (long row = 0; row < work.length(); row++) {
                    answers.append(
                            answer(
                                    left.lane.read(lefts, work.rowOf(0, row)),
                                    right.lane.read(rights, work.rowOf(1, row))),
                            1);
                }
                answers.finish();
            }
        });
    }

    private long answer(long leftStored, long rightStored) {
        double a = left.roughly(leftStored);
        double b = right.roughly(rightStored);
        if (Double.isNaN(a - b)) {
            return comparison == Comparison.NOT_EQUAL ? 1 : 0;
        }
        boolean clear = Double.isInfinite(a - b) || Math.abs(a - b) > Math.abs(a) * CLEARLY_APART;
        long order = clear ? (a < b ? -1 : 1) : left.exactly(leftStored).compareTo(right.exactly(rightStored));
        return comparison.answers(Signs.bit(order), Signs.bit(-order)) & 1;
    }
}
