package dev.sagitta.compute.internal.arithmetic;

import dev.sagitta.compute.internal.cast.Casts;
import dev.sagitta.compute.internal.compare.Comparison;
import dev.sagitta.compute.internal.compare.Limits;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.Types;
import java.util.List;

/// The functions that look at a number's sign or change it.
enum Signed implements ElementFunction {
    ABS(Lanewise.ABS),
    ABS_WRAPPING(Lanewise.ABS),
    NEGATE(Lanewise.NEGATE),
    NEGATE_WRAPPING(Lanewise.NEGATE),
    SIGN(Lanewise.SIGN);

    static final String ACCEPTED = "numbers or durations";

    private final Lanewise operation;

    Signed(Lanewise operation) {
        this.operation = operation;
    }

    @Override
    public Kernel kernel(List<Argument> arguments) {
        DataType type = arguments.getFirst().type();
        if (!Promotion.isNumber(type) && !(type instanceof DurationType)) {
            throw Failures.wrongTypes(List.of(type), ACCEPTED);
        }
        Lane lane = Lanes.find(type);
        if (lane == null) {
            return this == SIGN ? new Kernel(Types.int64(), Signed::wideSigns) : new Kernel(type, this::wideValues);
        }
        if (this == SIGN && !lane.isFloat()) {
            IntType stored = new IntType(lane.bits(), !lane.isUnsigned());
            IntType result = type instanceof DecimalType ? Types.int64() : Types.int8();
            return operation.kernel(stored, arguments).then(Casts.kernel(stored, result, false));
        }
        Kernel loop = operation.kernel(type, arguments);
        boolean canOverflow = !lane.isFloat() && (this == NEGATE || (this == ABS && !lane.isUnsigned()));
        return canOverflow ? checked(loop, lane) : loop;
    }

    private Kernel checked(Kernel loop, Lane lane) {
        return new Kernel(loop.resultType(), work -> {
            Bitmap overflows = lane.isUnsigned()
                    ? Limits.where(work.input(0), Comparison.NOT_EQUAL, 0, work.scope())
                    : Limits.where(work.input(0), Comparison.EQUAL, -1L << (lane.bits() - 1), work.scope());
            Limits.refuse(work, 0, overflows, row -> "-(" + work.valueAt(0, row) + ") overflows " + loop.resultType());
            loop.fill(work);
        });
    }

    /// Negates by complementing and adding one. A decimal's range is the same on both sides of zero.
    private void wideValues(Work work) {
        int words = work.input(0).layout().width() / Long.BYTES;
        Buffer values = work.values(0);
        Buffer out = work.out();
        long always = operation == Lanewise.NEGATE ? -1 : 0;
        for (long first = 0, end = work.length() * words; first < end; first += words) {
            long flip = always | values.getLong(first + words - 1) >> (Long.SIZE - 1);
            long carry = -flip;
            for (int word = 0; word < words; word++) {
                long sum = (values.getLong(first + word) ^ flip) + carry;
                carry &= Signs.bit(~Signs.nonZero(sum));
                out.setLong(first + word, sum);
            }
        }
    }

    private static void wideSigns(Work work) {
        int words = work.input(0).layout().width() / Long.BYTES;
        Buffer values = work.values(0);
        for (long row = 0; row < work.length(); row++) {
            long any = 0;
            for (int word = 0; word < words; word++) {
                any |= values.getLong(row * words + word);
            }
            work.out()
                    .setLong(
                            row,
                            values.getLong((row + 1) * words - 1) >> (Long.SIZE - 1) | Signs.bit(Signs.nonZero(any)));
        }
    }
}
