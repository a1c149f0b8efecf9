package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.cast.NumberLoop.Loss;
import dev.sagitta.compute.internal.cast.NumberLoop.Spec;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import org.jspecify.annotations.Nullable;

/// The conversions that functions apply to their arguments unasked. One that would change a value fails instead.
public final class Widening {
    private Widening() {}

    /// From one type of number to one that [Promotion] chose for it; null if the stored values serve as they are.
    public static @Nullable Kernel ofNumber(DataType from, DataType to) {
        boolean serves = (from instanceof DecimalType a && to instanceof DecimalType b)
                ? a.scale() == b.scale() && a.bits() == b.bits()
                : from.equals(to);
        if (serves) {
            return null;
        }
        return from instanceof DecimalType || to instanceof DecimalType
                ? DecimalCasts.kernel(from, to, true)
                : NumberCasts.kernel(Spec.of(Lanes.of(from), Lanes.of(to), true), to, NumberCasts.inexact(to));
    }

    /// A temporal type's counts as 64-bit counts of `unit`, which is no coarser; null if they already are.
    public static @Nullable Kernel ofTicks(DataType from, TimeUnit unit) {
        Spec spec = Spec.of(Lanes.of(from), Lane.signed(Long.BYTES), true)
                .scaled(1, Promotion.ticksFactor(from, unit), Loss.REFUSE);
        return spec.keepsBytes()
                ? null
                : NumberCasts.kernel(spec, Types.duration(unit), "overflows when counted in " + unit.symbol());
    }
}
