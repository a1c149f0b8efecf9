package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.Interpolation;
import dev.sagitta.compute.internal.cast.Casts;
import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.hash.Distinct;
import dev.sagitta.compute.internal.hash.Tallies;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.compute.internal.sort.Ordinary;
import dev.sagitta.compute.internal.sort.SortKeys;
import dev.sagitta.compute.internal.sort.Sorter;
import dev.sagitta.compute.internal.sort.Wanted;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.Types;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/// Each group's exact quantiles, as a list. NaN is left out.
final class Quantiles extends Keeper {
    // With fewer rows than this for each quantile, sorting them all is quicker.
    private static final int WORTH_SELECTING = 64;

    private final double[] shares;
    private final Interpolation interpolation;

    Quantiles(DataType type, Options options) {
        super(type instanceof NullType ? Types.float64() : type, Quorum.of(options), NEVER);
        requireNumbers(type);
        this.shares = shares(options);
        this.interpolation = options.get("interpolation", Interpolation.class);
    }

    static void requireNumbers(DataType type) {
        if (!(Promotion.isNumber(type) || type instanceof NullType)) {
            throw Failures.wrongTypes(List.of(type), "numbers");
        }
    }

    static double[] shares(Options options) {
        List<Double> shares = options.list("q", Double.class);
        if (shares.isEmpty() || !shares.stream().allMatch(share -> share >= 0 && share <= 1)) {
            throw new ArgumentException("it takes numbers from 0 to 1, not " + shares).at("option q");
        }
        return shares.stream().mapToDouble(Double::doubleValue).toArray();
    }

    /// The point a `fraction` of the way from `low` to `high`, even where their distance overflows.
    static double between(double low, double high, double fraction) {
        if (fraction == 0 || low == high) {
            return low;
        }
        return Math.clamp((1 - fraction) * low + fraction * high, low, high);
    }

    @Override
    ArrayData results(Grouped rows, Scope scope) {
        ArrayData values = rows.rows().combine(scope);
        Bitmap ordinary = Ordinary.rows(values, scope);
        Buffer starts = rows.starts(ordinary, groups, scope);
        long length = (long) groups * shares.length;
        Distinct tallied = groups == 1 ? Tallies.of(rows.rows(), Distinct.Extra.COUNTS, scope) : null;
        LongUnaryOperator rowAt = tallied != null
                ? byCounts(values, tallied, scope)
                : Sorter.sort(
                        rows.keys(List.of(SortKeys.ofValid(values, scope)), scope),
                        Sorter.rows(ordinary, values.length(), scope),
                        wanted(starts))::getLong;
        LongPredicate known = i -> size(starts, i) > 0 && hasQuorum(i / shares.length);
        Function<DoubleUnaryOperator, ArrayData> at = rounding -> Selecting.take(
                values,
                Results.words(Types.int64(), length, known, i -> rowAt.applyAsLong(place(starts, i, rounding)), scope),
                scope);
        ArrayData quantiles = switch (interpolation) {
            case LOWER -> at.apply(Math::floor);
            case HIGHER -> at.apply(Math::ceil);
            case NEAREST -> at.apply(Math::rint);
            case LINEAR -> blend(at.apply(Math::floor), at.apply(Math::ceil), i -> rank(starts, i) % 1, scope);
            case MIDPOINT -> blend(at.apply(Math::floor), at.apply(Math::ceil), _ -> 0.5, scope);
        };
        return Results.tuples(quantiles, groups, shares.length);
    }

    @Override
    boolean isQuick() {
        return true;
    }

    /// Finds a row that holds the value at a place in the order, by sorting only the distinct values.
    private static LongUnaryOperator byCounts(ArrayData values, Distinct tallied, Scope scope) {
        Chunks distinct = Chunks.of(tallied.values(Chunks.of(values), scope));
        Buffer order = Sorter.order(SortKeys.of(distinct, scope), tallied.size(), scope);
        long[] lastPlaces = new long[(int) tallied.size()];
        long last = -1;
        for (int i = 0; i < lastPlaces.length; i++) {
            last += tallied.counts().getLong(order.getLong(i));
            lastPlaces[i] = last;
        }
        return place -> {
            int found = Arrays.binarySearch(lastPlaces, place);
            return tallied.firstRows().getLong(order.getLong(found < 0 ? ~found : found));
        };
    }

    private Wanted wanted(Buffer starts) {
        if (starts.getLong(groups) / WORTH_SELECTING < (long) groups * shares.length) {
            return Wanted.ALL;
        }
        return Wanted.at(LongStream.range(0, (long) groups * shares.length)
                .flatMap(i -> LongStream.of(place(starts, i, Math::floor), place(starts, i, Math::ceil)))
                .toArray());
    }

    /// These three take the position of one quantile among those of all groups.
    private long size(Buffer starts, long i) {
        return starts.getLong(i / shares.length + 1) - starts.getLong(i / shares.length);
    }

    private double rank(Buffer starts, long i) {
        return (double) (size(starts, i) - 1) * shares[(int) (i % shares.length)];
    }

    private long place(Buffer starts, long i, DoubleUnaryOperator rounding) {
        return starts.getLong(i / shares.length) + (long) rounding.applyAsDouble(rank(starts, i));
    }

    private static ArrayData blend(ArrayData low, ArrayData high, LongToDoubleFunction fraction, Scope scope) {
        Buffer lows = doubles(low, scope);
        Buffer highs = doubles(high, scope);
        return Results.doubles(
                low.length(),
                low::isValid,
                i -> between(
                        Floats.read(lows, i, Double.BYTES),
                        Floats.read(highs, i, Double.BYTES),
                        fraction.applyAsDouble(i)),
                scope);
    }

    private static Buffer doubles(ArrayData values, Scope scope) {
        return Casts.apply(Chunks.of(values), Types.float64(), false, scope)
                .combine(scope)
                .rows(0);
    }
}
