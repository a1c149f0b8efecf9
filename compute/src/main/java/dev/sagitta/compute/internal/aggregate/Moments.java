package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.run.Apart;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Strides;
import dev.sagitta.compute.internal.run.Words;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/// Variance, skew and kurtosis, from each group's mean and the sums of the powers of the distances from it.
///
/// These merge without the cancellation that plain sums of powers suffer (Chan, Golub and LeVeque 1979; Pébay 2008).
/// Numbers that a double may not hold are measured from one of their group, its origin, which ends its record.
final class Moments extends Accumulator {
    private static final int COUNT = OWN;
    private static final int MEAN = OWN + 1;
    private static final int SQUARES = OWN + 2;
    private static final int CUBES = OWN + 3;
    private static final int FOURTHS = OWN + 4;
    // A stretch is summed around its first value. At worst, that multiplies the rounding error by its length.
    private static final int STRETCH = 4096;

    private final boolean higher;
    private final Statistic statistic;
    private final Distances distances;
    private final int origin;

    /// Takes the number of values and the sums of the powers.
    @FunctionalInterface
    private interface Statistic {
        double of(double n, double squares, double cubes, double fourths);
    }

    private Moments(DataType type, Quorum quorum, boolean higher, Statistic statistic) {
        Quantiles.requireNumbers(type);
        DataType measured = Distances.measuredAs(type);
        Distances distances = Distances.of(measured);
        int origin = (higher ? FOURTHS : SQUARES) + 1;
        super(measured, quorum, new long[origin + distances.words() - OWN]);
        this.distances = distances;
        this.origin = origin;
        this.higher = higher;
        this.statistic = statistic;
    }

    static Moments variance(DataType type, Options options, DoubleUnaryOperator then) {
        long ddof = options.integer("ddof", 0, Integer.MAX_VALUE);
        return new Moments(
                type,
                Quorum.of(options).atLeast(ddof + 1),
                false,
                (n, squares, _, _) -> then.applyAsDouble(squares / (n - (double) ddof)));
    }

    static Moments skew(DataType type, Options options) {
        boolean biased = options.flag("biased");
        return new Moments(type, Quorum.of(options).atLeast(biased ? 1 : 3), true, (n, squares, cubes, _) -> {
            double skew = cubes / squares / Math.sqrt(squares / n);
            return biased ? skew : skew * Math.sqrt(n * (n - 1)) / (n - 2);
        });
    }

    static Moments kurtosis(DataType type, Options options) {
        boolean biased = options.flag("biased");
        return new Moments(type, Quorum.of(options).atLeast(biased ? 1 : 4), true, (n, squares, _, fourths) -> {
            double excess = fourths / squares / (squares / n) - 3;
            return biased ? excess : ((n + 1) * excess + 6) * (n - 1) / ((n - 2) * (n - 3));
        });
    }

    @Override
    void addToGroups(ArrayData rows, Buffer ids) {
        Buffer values = rows.rows(0);
        if (distances.words() > 0) {
            double[] measured = new double[Words.BLOCK];
            forBlocks(rows, ids, (from, count, records) -> {
                measure(values.from(from * rows.layout().width()), count, records, measured);
                for (int i = 0; i < count; i++) {
                    include(records[i], 1, measured[i], 0, 0, 0);
                }
            });
            return;
        }
        forBlocks(rows, ids, (from, count, records) -> {
            for (int i = 0; i < count; i++) {
                include(records[i], 1, Double.longBitsToDouble(values.getLong(from + i)), 0, 0, 0);
            }
        });
    }

    @Override
    void addToOne(ArrayData rows, Scope scratch) {
        PowerSums loop = (Lanes.useMasks(Lanes.of(Types.float64())) ? PowerSums.VECTOR : PowerSums.SCALAR).of(higher);
        double[] sums = new double[4 * PowerSums.LANES];
        Buffer measured = scratch.allocate(distances.words() == 0 ? 0 : STRETCH, Double.BYTES);
        for (long start = 0; start < rows.length(); start += STRETCH) {
            long length = Math.min(STRETCH, rows.length() - start);
            Buffer stored = rows.rows(0).from(start * rows.layout().width());
            Buffer values = distances.words() == 0 ? stored : measured;
            Bitmap valid = rows.valid().from(start);
            long count = valid.count(0, length);
            if (count > 0) {
                long first = valid.next(true, 0, length);
                if (distances.words() > 0) {
                    offerOrigin(record(0), stored, first * distances.words());
                    Apart.run(() -> distances.write(stored, (int) length, state, record(0) + origin, measured));
                }
                double pivot = Double.longBitsToDouble(values.getLong(first));
                Arrays.fill(sums, 0);
                Strides.forEach(loop, length, (from, to) -> loop.add(values, valid, from, to, pivot, sums));
                includeAround(pivot, (double) count, sums);
            }
        }
    }

    @Override
    void mergeRecord(long to, Accumulator later, long from) {
        if (later.real(from + COUNT) > 0) {
            double shift = distances.words() == 0 ? 0 : fromOrigin(to, later.state, from + origin);
            include(
                    to,
                    later.real(from + COUNT),
                    later.real(from + MEAN) + shift,
                    later.real(from + SQUARES),
                    higher ? later.real(from + CUBES) : 0,
                    higher ? later.real(from + FOURTHS) : 0);
        }
    }

    @Override
    ArrayData results(Scope scope) {
        return Results.doubles(
                groups,
                this::hasQuorum,
                group -> statistic.of(
                        real(record(group) + COUNT),
                        real(record(group) + SQUARES),
                        higher ? real(record(group) + CUBES) : 0,
                        higher ? real(record(group) + FOURTHS) : 0),
                scope);
    }

    private void measure(Buffer values, int count, long[] records, double[] out) {
        long words = distances.words();
        for (int i = 0; i < count; i++) {
            offerOrigin(records[i], values, i * words);
        }
        for (int i = 0; i < count; i++) {
            out[i] = distances.between(values, i * words, state, records[i] + origin);
        }
    }

    private double fromOrigin(long record, Buffer values, long at) {
        offerOrigin(record, values, at);
        return distances.between(values, at, state, record + origin);
    }

    /// A group that has no values yet takes this one as its origin.
    private void offerOrigin(long record, Buffer values, long at) {
        if (real(record + COUNT) == 0) {
            for (int word = 0; word < distances.words(); word++) {
                state.setLong(record + origin + word, values.getLong(at + word));
            }
        }
    }

    private void includeAround(double pivot, double n, double[] sums) {
        double shift = total(sums, 0) / n;
        double squares = total(sums, 1);
        double cubes = total(sums, 2);
        double shifted = n * shift * shift;
        include(
                record(0),
                n,
                pivot + shift,
                Double.isInfinite(squares) && Double.isFinite(shift) ? squares : Math.max(0, squares - shifted),
                cubes - shift * (3 * squares - 2 * shifted),
                total(sums, 3) - shift * (4 * cubes - shift * (6 * squares - 3 * shifted)));
    }

    private static double total(double[] sums, int power) {
        double total = 0;
        for (int lane = 0; lane < PowerSums.LANES; lane++) {
            total += sums[power * PowerSums.LANES + lane];
        }
        return total;
    }

    /// Joins the moments of `count` more values to those in a record.
    private void include(long record, double count, double mean, double squares, double cubes, double fourths) {
        double n = real(record + COUNT) + count;
        double gap = mean - real(record + MEAN);
        // The joint mean lies this far above the old one, and this far below that of the new values.
        double above = gap * (count / n);
        double below = gap - above;
        double between = above * below * n;
        double oldSquares = real(record + SQUARES);
        setReal(record + COUNT, n);
        setReal(record + MEAN, real(record + MEAN) + above);
        setReal(record + SQUARES, oldSquares + squares + between);
        if (higher) {
            includeHigher(record, above, below, between, oldSquares, squares, cubes, fourths);
        }
    }

    private void includeHigher(
            long record,
            double above,
            double below,
            double between,
            double oldSquares,
            double squares,
            double cubes,
            double fourths) {
        double oldCubes = real(record + CUBES);
        setReal(
                record + CUBES,
                oldCubes + cubes + between * (below - above) + 3 * (below * squares - above * oldSquares));
        setReal(
                record + FOURTHS,
                real(record + FOURTHS)
                        + fourths
                        + between * (below * below - below * above + above * above)
                        + 6 * (below * below * squares + above * above * oldSquares)
                        + 4 * (below * cubes - above * oldCubes));
    }
}
