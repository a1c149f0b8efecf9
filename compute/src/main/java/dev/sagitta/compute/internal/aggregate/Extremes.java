package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.array.Scalar;
import dev.sagitta.compute.MinMax;
import dev.sagitta.compute.internal.compare.BytesOrder;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Strides;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Nulls;
import dev.sagitta.core.internal.data.Ranges;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.RunEndType;
import java.lang.invoke.MethodHandles;
import java.util.List;

/// The least and the greatest value. NaN counts only if there is nothing else, and -0.0 is less than 0.0.
public final class Extremes {
    private static final String ACCEPTED =
            "numbers, booleans, strings, binaries, dates, times, timestamps or durations";
    private static final Shape<Lane, ExtremesLoop> SCALAR =
            new Shape<>(MethodHandles.lookup(), "ScalarExtremes", ExtremesLoop.class);
    private static final Shape<Lane, ExtremesLoop> VECTOR =
            new Shape<>(MethodHandles.lookup(), "VectorExtremes", ExtremesLoop.class);

    private Extremes() {}

    public static MinMax of(Chunks column) {
        if (column.type() instanceof RunEndType runs) {
            return of(column.map(runs.values().type(), Decoding::entries));
        }
        DataType type = Decoding.valueType(column.type());
        Lane lane = Lanes.find(type);
        if (lane == null
                && !(type instanceof BooleanType
                        || type instanceof DecimalType
                        || type instanceof NullType
                        || BytesOrder.appliesTo(type))) {
            throw Failures.wrongTypes(List.of(type), ACCEPTED);
        }
        try (Scope scope = Scope.open()) {
            ArrayData both = type instanceof NullType
                    ? ArrayData.empty(type)
                    : lane != null ? ofLanes(column, type, lane, scope) : ofRows(column, type, scope);
            return both.length() == 0
                    ? new MinMax(Scalar.of(type, null), Scalar.of(type, null))
                    : new MinMax(Failures.valueAt(both, 0), Failures.valueAt(both, 1));
        }
    }

    static ExtremesLoop scalarTwin(Lane lane) {
        return SCALAR.of(lane);
    }

    /// The least and the greatest as two rows, or no rows if no value is valid.
    private static ArrayData ofLanes(Chunks column, DataType type, Lane lane, Scope scope) {
        // The loops work on integers alone, so half-precision floats have a vector form too.
        ExtremesLoop loop = (Lanes.useMasks(Lane.signed(lane.width())) ? VECTOR : SCALAR).of(lane);
        KeyRange range = Reduction.parts(column, (rows, _) -> rangeOf(rows, loop)).stream()
                .reduce(KeyRange.EMPTY, KeyRange::union);
        if (range.isEmpty() && column.arrays().stream().allMatch(chunk -> Nulls.count(chunk) == chunk.length())) {
            return ArrayData.empty(type);
        }
        Buffer both = scope.allocate(2, lane.width());
        long nan = Floats.toBits(Double.NaN, lane.width());
        both.set(0, lane.width(), range.isEmpty() ? nan : KeyRange.key(range.least(), lane));
        both.set(1, lane.width(), range.isEmpty() ? nan : KeyRange.key(range.greatest(), lane));
        return ArrayData.of(type, 2, null, both);
    }

    private static KeyRange rangeOf(ArrayData rows, ExtremesLoop loop) {
        KeyRange[] range = {KeyRange.EMPTY};
        Strides.forEach(
                loop,
                rows.length(),
                (from, to) -> range[0] = range[0].union(loop.run(rows.rows(0), rows.valid(), from, to)));
        return range[0];
    }

    /// The extremes of a column are those of its pieces' extremes.
    private static ArrayData ofRows(Chunks column, DataType type, Scope scope) {
        List<ArrayData> parts = Reduction.parts(column, (rows, scratch) -> extremeRows(rows, scope, scratch));
        return extremeRows(new Chunks(type, parts).combine(scope), scope, scope);
    }

    private static ArrayData extremeRows(ArrayData rows, Scope scope, Scope scratch) {
        try (Ranges both = new Ranges()) {
            if (Nulls.count(rows) < rows.length()) {
                long[] found = switch (rows.type()) {
                    case BooleanType _ -> ofBooleans(rows);
                    case DecimalType _ -> WideExtremes.rows(rows);
                    default -> BytesOrder.of(rows.type()).extremeRows(rows, scratch);
                };
                for (long row : found) {
                    both.add(0, row, 1);
                }
            }
            return scope.hold(Gather.copy(rows.type(), List.of(rows), both, scratch));
        }
    }

    private static long[] ofBooleans(ArrayData rows) {
        long firstValid = rows.valid().next(true, 0, rows.length());
        boolean firstValue = rows.bits().get(firstValid);
        for (long row = 0; row < rows.length(); row += Long.SIZE) {
            long others = (firstValue ? ~rows.bits().word(row) : rows.bits().word(row))
                    & rows.valid().word(row, rows.length());
            if (others != 0) {
                long other = row + Long.numberOfTrailingZeros(others);
                return firstValue ? new long[] {other, firstValid} : new long[] {firstValid, other};
            }
        }
        return new long[] {firstValid, firstValid};
    }
}
