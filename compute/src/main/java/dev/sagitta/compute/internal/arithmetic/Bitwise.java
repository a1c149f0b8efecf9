package dev.sagitta.compute.internal.arithmetic;

import dev.sagitta.compute.internal.compare.Comparison;
import dev.sagitta.compute.internal.compare.Limits;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.type.IntType;
import java.util.List;

/// Operations on the bits of integers.
enum Bitwise implements ElementFunction {
    BIT_WISE_AND(Lanewise.AND),
    BIT_WISE_OR(Lanewise.OR),
    BIT_WISE_XOR(Lanewise.XOR),
    BIT_WISE_NOT(Lanewise.NOT),
    SHIFT_LEFT(Lanewise.SHIFT_LEFT),
    SHIFT_RIGHT(Lanewise.SHIFT_RIGHT),
    SHIFT_LEFT_WRAPPING(Lanewise.SHIFT_LEFT),
    SHIFT_RIGHT_WRAPPING(Lanewise.SHIFT_RIGHT);

    static final String ACCEPTED = "integers";

    private final Lanewise operation;

    Bitwise(Lanewise operation) {
        this.operation = operation;
    }

    @Override
    public Kernel kernel(List<Argument> arguments) {
        Kernel kernel = Promotion.onIntegers(arguments, type -> {
            Kernel loop = operation.kernel(type, arguments);
            return this == SHIFT_LEFT || this == SHIFT_RIGHT ? countChecked(loop, type) : loop;
        });
        if (kernel == null) {
            throw Failures.wrongTypes(Argument.types(arguments), ACCEPTED);
        }
        return kernel;
    }

    private static Kernel countChecked(Kernel shift, IntType type) {
        return new Kernel(type, work -> {
            ArrayData counts = work.input(1).withType(new IntType(type.bits(), false));
            Limits.refuse(
                    work,
                    1,
                    Limits.where(counts, Comparison.GREATER_EQUAL, type.bits(), work.scope()),
                    row -> type + " cannot be shifted by " + work.valueAt(1, row) + " bits");
            shift.fill(work);
        });
    }
}
