package dev.sagitta.compute.internal.arithmetic;

import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.IntType;
import java.util.List;

/// Powers: exact for integers, and in floats otherwise.
enum Power implements ElementFunction {
    POWER,
    POWER_WRAPPING;

    @Override
    public Kernel kernel(List<Argument> arguments) {
        Kernel kernel = Promotion.onIntegers(arguments, type -> new Kernel(type, work -> ofIntegers(work, type)));
        return kernel == null ? RealFunction.POWER.kernel(arguments) : kernel;
    }

    private void ofIntegers(Work work, IntType type) {
        Lane lane = Lane.of(type);
        Buffer bases = work.values(0);
        Buffer exponents = work.values(1);
        long baseRows = work.isConstant(0) ? 0 : -1;
        long exponentRows = work.isConstant(1) ? 0 : -1;
        long signs = type.signed() ? -1 : 0;
        long greatest = lane.greatest();
        for (long row = 0; row < work.length(); row++) {
            long base = lane.read(bases, row & baseRows);
            long exponent = lane.read(exponents, row & exponentRows);
            long sign = base >> (Long.SIZE - 1) & signs;
            long magnitude = (base ^ sign) - sign;
            long result = 1;
            long lost = 0;
            for (int bit = Long.SIZE - 1 - Long.numberOfLeadingZeros(exponent); bit >= 0; bit--) {
                long factor = 1 + ((magnitude - 1) & -(exponent >>> bit & 1));
                lost |= Math.unsignedMultiplyHigh(result, result) | Math.unsignedMultiplyHigh(result * result, factor);
                result *= result * factor;
            }
            long negative = sign & -(exponent & 1);
            work.out().set(row, lane.width(), (result ^ negative) - negative);
            boolean overflows = this == POWER && (lost != 0 || Long.compareUnsigned(result, greatest - negative) > 0);
            if ((overflows || (exponent & signs) < 0) && work.valid().get(row)) {
                throw work.failure(
                        row,
                        work.valueAt(0, row) + " to the power of " + work.valueAt(1, row)
                                + ((exponent & signs) < 0
                                        ? " needs floats, as the exponent is negative"
                                        : " overflows " + type));
            }
        }
    }
}
