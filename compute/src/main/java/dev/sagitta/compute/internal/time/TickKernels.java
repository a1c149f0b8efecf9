package dev.sagitta.compute.internal.time;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Strides;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.Types;
import java.lang.invoke.MethodHandles;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/// Kernels that turn each count of a temporal column into one number.
public final class TickKernels {
    private static final Shape<TickLoop.Spec, TickLoop> LOOP =
            new Shape<>(MethodHandles.lookup(), "ScalarTicks", TickLoop.class);

    private static final Shape<DivisionLoop.Spec, DivisionLoop> DIVISION =
            new Shape<>(MethodHandles.lookup(), "VectorDivision", DivisionLoop.class);

    private TickKernels() {}

    /// Timestamps as the clock of their zone shows them; null if the counts already are that.
    public static @Nullable Kernel toClock(DataType type) {
        Zone zone = Zone.of(type);
        if (zone.isUtc() || !(type instanceof TimestampType timestamp)) {
            return null;
        }
        Divisor perSecond = Divisor.of(timestamp.unit().perSecond());
        int fixed = zone.offsetAt(0);
        DataType clock = Types.timestamp(timestamp.unit());
        return of(
                type,
                clock,
                zone.isFixed()
                        ? ticks -> plus(ticks, fixed * perSecond.value())
                        : ticks -> plus(ticks, zone.offsetAt(perSecond.floorDiv(ticks)) * perSecond.value()),
                _ -> "is out of range for " + clock + " on the clock of its zone");
    }

    /// The ticks since midnight of timestamps without a zone.
    public static Kernel sinceMidnight(TimestampType type) {
        return ofConstant(
                type, Types.duration(type.unit()), new Cycle(1, type.unit().perDay()));
    }

    /// How much the stored number of a date, time or timestamp grows in a day.
    public static long perDay(DataType type) {
        return type instanceof DateType date
                ? date.perDay()
                : requireNonNull(Promotion.unitOf(type)).perDay();
    }

    /// For an operation that never fails and is a record with few values, whose fields the JIT then folds away.
    static Kernel ofConstant(DataType from, DataType to, LongUnaryOperator operation) {
        return kernel(spec(from, to, operation, true, false), to, operation, _ -> "");
    }

    /// A field of the day that each count lies in.
    static Kernel ofDay(DataType from, DataType to, LongUnaryOperator field) {
        return ofConstant(from, to, new OfDay(perDay(from), DayTable.of(field)));
    }

    /// For an operation that may give [TickLoop#REFUSED].
    ///
    /// @param fault the words that follow a refused value in the message, given its count
    static Kernel of(DataType from, DataType to, LongUnaryOperator operation, LongFunction<String> fault) {
        return kernel(spec(from, to, operation, false, true), to, operation, fault);
    }

    /// The sum, or [TickLoop#REFUSED] if it overflows.
    static long plus(long ticks, long shift) {
        long sum = ticks + shift;
        return ((ticks ^ sum) & (shift ^ sum)) < 0 ? TickLoop.REFUSED : sum;
    }

    /// The product, or [TickLoop#REFUSED] if it overflows.
    static long times(long count, long size) {
        long product = count * size;
        return Math.multiplyHigh(count, size) == product >> (Long.SIZE - 1) ? product : TickLoop.REFUSED;
    }

    private static TickLoop.Spec spec(
            DataType from, DataType to, LongUnaryOperator operation, boolean constant, boolean canFail) {
        return new TickLoop.Spec(
                operation.getClass(),
                constant ? operation : null,
                Layout.of(from).width(),
                Layout.of(to).width(),
                canFail);
    }

    private static @Nullable Division forVectors(LongUnaryOperator operation) {
        return operation instanceof Division.Twin twin
                        && twin.division().period() < Division.PERIOD_LIMIT
                        && Lanes.useMasks(Lane.signed(Long.BYTES))
                ? twin.division()
                : null;
    }

    private static Kernel kernel(
            TickLoop.Spec spec, DataType to, LongUnaryOperator operation, LongFunction<String> fault) {
        TickLoop loop = LOOP.of(spec);
        Division division = forVectors(operation);
        DivisionLoop vectors =
                division == null ? null : DIVISION.of(new DivisionLoop.Spec(division.result(), spec.width()));
        return new Kernel(to, work -> {
            Buffer values = work.values(0);
            long row = Strides.firstFailure(vectors == null ? loop : vectors, work.length(), (start, end) -> {
                long rest =
                        vectors == null ? start : vectors.run(requireNonNull(division), values, work.out(), start, end);
                return loop.run(operation, values, work.out(), work.valid(), rest, end);
            });
            if (row != BinaryLoop.DONE) {
                throw work.failure(row, work.valueAt(0, row) + " " + fault.apply(values.getSigned(row, spec.width())));
            }
        });
    }
}
