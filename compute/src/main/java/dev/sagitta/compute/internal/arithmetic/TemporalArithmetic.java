package dev.sagitta.compute.internal.arithmetic;

import dev.sagitta.compute.internal.cast.Widening;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.values.Ticks;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Arithmetic on dates, times, timestamps and durations, as 64-bit counts of the finer unit.
final class TemporalArithmetic {
    private static final Lane TICKS = Lane.signed(Long.BYTES);

    private TemporalArithmetic() {}

    /// Null if the operation makes no sense for these types.
    static @Nullable Kernel kernel(Arithmetic operation, List<ElementFunction.Argument> arguments) {
        DataType left = arguments.get(0).type();
        DataType right = arguments.get(1).type();
        if (Promotion.unitOf(left) == null || Promotion.unitOf(right) == null) {
            return scaled(operation, arguments);
        }
        TimeUnit unit = Promotion.finerUnit(left, right);
        Kernel onTicks = null;
        if (operation == Arithmetic.SUBTRACT && Promotion.shareTimeline(left, right)) {
            onTicks = operation.onLanes(Types.duration(unit), TICKS, arguments);
        } else if (right instanceof DurationType && (operation == Arithmetic.ADD || operation == Arithmetic.SUBTRACT)) {
            onTicks = shifted(operation, left, unit, arguments);
        } else if (left instanceof DurationType && operation == Arithmetic.ADD) {
            onTicks = shifted(operation, right, unit, arguments);
        } else if (left instanceof DurationType && right instanceof DurationType && operation == Arithmetic.DIVIDE) {
            onTicks = ratio();
        }
        return onTicks == null ? null : onTicks.after(Widening.ofTicks(left, unit), Widening.ofTicks(right, unit));
    }

    /// A duration times, or divided by, an integer.
    private static @Nullable Kernel scaled(Arithmetic operation, List<ElementFunction.Argument> arguments) {
        DataType left = arguments.get(0).type();
        DataType right = arguments.get(1).type();
        if (left instanceof DurationType
                && right instanceof IntType
                && (operation == Arithmetic.MULTIPLY || operation == Arithmetic.DIVIDE)) {
            return operation.onLanes(left, TICKS, arguments).after(null, Widening.ofNumber(right, Types.int64()));
        }
        if (left instanceof IntType && right instanceof DurationType && operation == Arithmetic.MULTIPLY) {
            return operation.onLanes(right, TICKS, arguments).after(Widening.ofNumber(left, Types.int64()), null);
        }
        return null;
    }

    /// A value of the type `moved`, moved by a duration.
    private static Kernel shifted(
            Arithmetic operation, DataType moved, TimeUnit unit, List<ElementFunction.Argument> arguments) {
        return switch (moved) {
            case DurationType _ -> operation.onLanes(Types.duration(unit), TICKS, arguments);
            case TimeType _ -> withinDay(operation.onLanes(Types.duration(unit), TICKS, arguments), Types.time(unit));
            case TimestampType timestamp ->
                operation.onLanes(new TimestampType(unit, timestamp.zone()), TICKS, arguments);
            default -> operation.onLanes(Types.timestamp(unit), TICKS, arguments);
        };
    }

    private static Kernel withinDay(Kernel sinceMidnight, TimeType type) {
        return new Kernel(type, work -> {
            try (Scope scratch = Scope.open()) {
                Buffer ticks = scratch.allocate(work.length(), Long.BYTES);
                sinceMidnight.fill(work.into(ticks));
                for (long row = 0; row < work.length(); row++) {
                    long value = ticks.getLong(row);
                    if ((value < 0 || value >= type.unit().perDay())
                            && work.valid().get(row)) {
                        throw work.failure(
                                row, Ticks.toDuration(value, type.unit()) + " after midnight is not within the day");
                    }
                    work.out().set(row, type.bits() / Byte.SIZE, value);
                }
            }
        });
    }

    /// Not through [Widening], which would refuse the long durations that a double rounds.
    private static Kernel ratio() {
        return new Kernel(Types.float64(), work -> {
            Buffer left = work.values(0);
            Buffer right = work.values(1);
            for (long row = 0; row < work.length(); row++) {
                double ratio = (double) left.getLong(work.rowOf(0, row)) / (double) right.getLong(work.rowOf(1, row));
                work.out().setLong(row, Double.doubleToRawLongBits(ratio));
            }
        });
    }
}
