package dev.sagitta.compute.internal.arithmetic;

import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.IntType;
import java.util.List;

/// Arithmetic in which integers wrap around. Other types behave as they do without it.
enum Wrapping implements ElementFunction {
    ADD_WRAPPING(Arithmetic.ADD),
    SUBTRACT_WRAPPING(Arithmetic.SUBTRACT),
    MULTIPLY_WRAPPING(Arithmetic.MULTIPLY),
    DIVIDE_WRAPPING(Arithmetic.DIVIDE);

    private final Arithmetic checked;

    Wrapping(Arithmetic checked) {
        this.checked = checked;
    }

    @Override
    public Kernel kernel(List<Argument> arguments) {
        Kernel kernel = Promotion.onIntegers(
                arguments,
                type -> this == DIVIDE_WRAPPING
                        ? division(type, arguments)
                        : Lanewise.valueOf(checked.name()).kernel(type, arguments));
        return kernel == null ? checked.kernel(arguments) : kernel;
    }

    /// Only the least value divided by -1 overflows, and it wraps to itself: so it is divided by 1.
    private static Kernel division(IntType type, List<Argument> arguments) {
        Lane lane = Lane.of(type);
        Kernel quick = Arithmetic.DIVIDE.onLanes(type, lane, arguments);
        Kernel byColumn =
                Arithmetic.DIVIDE.onLanes(type, lane, List.of(arguments.getFirst(), new Argument(type, false)));
        return new Kernel(type, work -> {
            try {
                quick.fill(work);
            } catch (ValueException _) {
                Buffer divisors = work.scope().allocate(work.length(), lane.width());
                for (long row = 0; row < work.length(); row++) {
                    long divisor = lane.read(work.values(1), work.rowOf(1, row));
                    boolean wraps = type.signed()
                            && divisor == -1
                            && lane.read(work.values(0), work.rowOf(0, row)) == type.minValue();
                    divisors.set(row, lane.width(), wraps ? 1 : divisor);
                }
                byColumn.fill(work.with(List.of(work.input(0), ArrayData.of(type, work.length(), null, divisors))));
            }
        });
    }
}
