package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.cast.NumberLoop.Loss;
import dev.sagitta.compute.internal.cast.NumberLoop.Spec;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.time.TickKernels;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimestampType;
import org.jspecify.annotations.Nullable;

/// Casts among dates, times, timestamps and durations, and between those and integers.
final class TemporalCasts {
    private TemporalCasts() {}

    /// Null if the types have no such cast.
    static @Nullable Cast between(DataType from, DataType to, boolean safe) {
        if (from instanceof IntType || to instanceof IntType) {
            return ofCounts(from, to, safe);
        }
        if (from instanceof TimestampType timestamp && to instanceof DateType date) {
            Spec days = lanes(from, to, safe).scaled(timestamp.unit().perDay(), date.perDay(), Loss.FLOOR);
            Kernel kernel = NumberCasts.kernel(valid(days, to), to, "is out of range for " + to);
            return new ByKernel(kernel.after(TickKernels.toClock(from)));
        }
        if (from instanceof TimestampType timestamp && to instanceof TimeType) {
            Kernel sinceMidnight = TickKernels.sinceMidnight(timestamp).after(TickKernels.toClock(from));
            Spec spec = rescaled(sinceMidnight.resultType(), to, safe);
            return new ByKernel(
                    NumberCasts.kernel(spec, to, NumberCasts.inexact(to)).after(sinceMidnight));
        }
        return isLength(from) == isLength(to)
                ? NumberCasts.of(rescaled(from, to, safe), to, NumberCasts.inexact(to))
                : null;
    }

    private static Cast ofCounts(DataType from, DataType to, boolean safe) {
        Spec spec = lanes(from, to, safe);
        if (to instanceof DateType date && date.perDay() > 1) {
            // Any count that is not whole days would be no date.
            Spec days = Spec.of(spec.from(), spec.to(), true)
                    .scaled(date.perDay(), date.perDay(), safe ? Loss.REFUSE : Loss.FLOOR);
            return NumberCasts.of(days, to, NumberCasts.inexact(to));
        }
        return NumberCasts.of(valid(spec, to), to, NumberCasts.inexact(to));
    }

    private static Spec rescaled(DataType from, DataType to, boolean safe) {
        long fromPerDay = TickKernels.perDay(from);
        long toPerDay = TickKernels.perDay(to);
        // A moment belongs to the tick that it lies in, also before 1970, whereas a length gets shorter.
        Loss loss = safe ? Loss.REFUSE : to instanceof DurationType ? Loss.TRUNCATE : Loss.FLOOR;
        return valid(
                lanes(from, to, safe)
                        .scaled(Math.max(1, fromPerDay / toPerDay), Math.max(1, toPerDay / fromPerDay), loss),
                to);
    }

    /// Even an unsafe cast gives only times within the day, and dates that are whole days.
    private static Spec valid(Spec spec, DataType to) {
        return switch (to) {
            case TimeType time -> spec.within(0, time.unit().perDay() / spec.factor() - 1);
            case DateType _
            when spec.factor() > 1 -> spec.within(Long.MIN_VALUE / spec.factor(), Long.MAX_VALUE / spec.factor());
            default -> spec;
        };
    }

    private static Spec lanes(DataType from, DataType to, boolean safe) {
        return Spec.of(Lanes.of(from), Lanes.of(to), safe);
    }

    private static boolean isLength(DataType type) {
        return type instanceof TimeType || type instanceof DurationType;
    }
}
