package dev.sagitta.compute.internal.arithmetic;

import dev.sagitta.compute.internal.cast.Casts;
import dev.sagitta.compute.internal.compare.Comparison;
import dev.sagitta.compute.internal.compare.Limits;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.Types;
import java.lang.invoke.MethodHandles;
import java.util.List;

/// The functions that look at a number's sign or change it.
enum Signed implements ElementFunction {
    ABS(Lanewise.ABS),
    ABS_WRAPPING(Lanewise.ABS),
    NEGATE(Lanewise.NEGATE),
    NEGATE_WRAPPING(Lanewise.NEGATE),
    SIGN(Lanewise.SIGN);

    static final String ACCEPTED = "numbers or durations";

    private static final Shape<WideSignLoop.Spec, WideSignLoop> WIDE =
            new Shape<>(MethodHandles.lookup(), "ScalarWideSign", WideSignLoop.class);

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
            WideSignLoop loop =
                    WIDE.of(new WideSignLoop.Spec(operation, Layout.of(type).width() / Long.BYTES));
            return new Kernel(
                    this == SIGN ? Types.int64() : type, work -> loop.run(work.values(0), work.length(), work.out()));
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
}
