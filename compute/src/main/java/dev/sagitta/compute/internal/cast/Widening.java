package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Strides;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/// The conversions that functions apply to their arguments unasked. One that would change a value fails instead.
public final class Widening {
    private static final Shape<WidenLoop.Spec, WidenLoop> SCALAR =
            new Shape<>(MethodHandles.lookup(), "ScalarWiden", WidenLoop.class);
    private static final Shape<WidenLoop.Spec, WidenLoop> VECTOR =
            new Shape<>(MethodHandles.lookup(), "VectorWiden", WidenLoop.class);

    private Widening() {}

    /// From one type of number to one that [Promotion] chose for it; null if the stored values serve as they are.
    public static @Nullable Kernel ofNumber(DataType from, DataType to) {
        if (to instanceof DecimalType decimal) {
            return DecimalWidening.toDecimal(from, decimal);
        }
        if (from instanceof DecimalType decimal) {
            return DecimalWidening.toDouble(decimal);
        }
        return from.equals(to) ? null : ofLanes(from, to, 1, "cannot be converted to " + to + " exactly");
    }

    /// A temporal type's counts as 64-bit counts of `unit`, which is no coarser; null if they already are.
    public static @Nullable Kernel ofTicks(DataType from, TimeUnit unit) {
        long factor = Promotion.ticksFactor(from, unit);
        boolean serves = factor == 1 && Layout.of(from).width() == Long.BYTES;
        return serves
                ? null
                : ofLanes(from, Types.duration(unit), factor, "overflows when counted in " + unit.symbol());
    }

    private static Kernel ofLanes(DataType from, DataType to, long factor, String fault) {
        WidenLoop.Spec spec = new WidenLoop.Spec(Lanes.of(from), Lanes.of(to), factor);
        WidenLoop loop = (spec.hasVectorForm() && Lanes.useVectors(spec.from()) ? VECTOR : SCALAR).of(spec);
        return new Kernel(to, work -> {
            long row = Strides.firstFailure(
                    loop,
                    work.length(),
                    (start, end) -> loop.run(work.values(0), work.out(), work.valid(), start, end));
            if (row != BinaryLoop.DONE) {
                throw work.failure(row, work.valueAt(0, row) + " " + fault);
            }
        });
    }

    static WidenLoop scalarTwin(WidenLoop.Spec spec) {
        return SCALAR.of(spec);
    }
}
