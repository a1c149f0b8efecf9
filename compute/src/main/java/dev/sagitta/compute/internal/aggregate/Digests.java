package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.sort.KeyWords;
import dev.sagitta.compute.internal.sort.Ordinary;
import dev.sagitta.compute.internal.sort.SortKeys;
import dev.sagitta.compute.internal.sort.Sorter;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Approximate quantiles from a t-digest of each group (Dunning and Ertl 2019). NaN is left out.
///
/// A digest is a few centroids, each a mean and a weight, that are smallest at the two ends. Those of all groups are
/// rows of one array, and a new value is one more row, so one sort brings them all in order.
final class Digests extends Keeper {
    static final long DELTA = 100;
    static final long BUFFER_SIZE = 500;

    // Digests that are merged overlap, which blurs them unless they are finer than was asked for.
    private static final int FINENESS = 4;
    private static final DataType CENTROID =
            Types.struct(Field.of("mean", Types.float64()), Field.of("weight", Types.int64()));

    private final double[] shares;
    private final boolean givesLists;
    private final long delta;
    private final long keptExactly;
    private final double stepSine;
    private final double stepCosine;

    /// Centroids in order of group and mean, and where each group's start.
    private record Sorted(Buffer means, Buffer weights, Buffer starts) {
        double mean(long index) {
            return Double.longBitsToDouble(means.getLong(index));
        }

        long weight(long from, long to) {
            long total = 0;
            for (long index = from; index < to; index++) {
                total += weights.getLong(index);
            }
            return total;
        }
    }

    private Digests(DataType type, Quorum quorum, double[] shares, boolean givesLists, long delta, long keptExactly) {
        super(Types.float64(), quorum, Pieces.ROWS);
        Quantiles.requireNumbers(type);
        this.shares = shares;
        this.givesLists = givesLists;
        this.delta = delta;
        double step = Math.PI / (double) (FINENESS * delta);
        this.stepSine = StrictMath.sin(step);
        this.stepCosine = StrictMath.cos(step);
        this.keptExactly = keptExactly;
    }

    static Digests quantiles(DataType type, Options options) {
        return new Digests(
                type,
                Quorum.of(options),
                Quantiles.shares(options),
                true,
                options.integer("delta", 2, Integer.MAX_VALUE),
                options.integer("buffer_size", 0, Integer.MAX_VALUE));
    }

    static Digests median(DataType type, Options options) {
        return new Digests(type, Quorum.of(options), new double[] {0.5}, false, DELTA, BUFFER_SIZE);
    }

    @Override
    Grouped stored(Grouped rows, Scope scope) {
        Bitmap ordinary = Ordinary.rows(rows.rows().combine(scope), scope);
        Grouped numbers = ordinary.isAllSet() ? rows : rows.take(Sorter.rows(ordinary, rows.length(), scope), scope);
        Buffer weights = scope.allocate(numbers.length(), Long.BYTES);
        for (long row = 0, length = numbers.length(); row < length; row++) {
            weights.setLong(row, 1);
        }
        return centroids(numbers.length(), numbers.rows().combine(scope).rows(0), weights, numbers.ids());
    }

    @Override
    long rowsWorthThinning() {
        return super.rowsWorthThinning() * Math.max(keptExactly, FINENESS * delta);
    }

    @Override
    Grouped thinned(Grouped rows, Scope scope) {
        Sorted all = sorted(rows, scope);
        Buffer ids = scope.allocate(rows.length(), Integer.BYTES);
        long kept = 0;
        for (int group = 0; group < groups; group++) {
            long end = compress(all, all.starts.getLong(group), all.starts.getLong(group + 1L), kept);
            while (kept < end) {
                ids.setInt(kept++, group);
            }
        }
        // Taking them lets go of the large buffers.
        return centroids(kept, all.means, all.weights, rows.ids() == null ? null : ids)
                .take(Sorter.rows(Bitmap.ALL_SET, kept, scope), scope);
    }

    @Override
    ArrayData results(Grouped rows, Scope scope) {
        Sorted all = sorted(rows, scope);
        int size = shares.length;
        ArrayData quantiles = Results.doubles(
                (long) groups * size,
                i -> hasQuorum(i / size) && all.starts.getLong(i / size + 1) > all.starts.getLong(i / size),
                i -> quantile(
                        all, all.starts.getLong(i / size), all.starts.getLong(i / size + 1), shares[(int) (i % size)]),
                scope);
        return givesLists ? Results.tuples(quantiles, groups, size) : quantiles;
    }

    private static Grouped centroids(long length, Buffer means, Buffer weights, @Nullable Buffer ids) {
        List<ArrayData> fields = List.of(
                ArrayData.of(Types.float64(), length, null, means), ArrayData.of(Types.int64(), length, null, weights));
        return new Grouped(Chunks.of(Structs.of(CENTROID, length, fields)), ids);
    }

    private Sorted sorted(Grouped rows, Scope scope) {
        ArrayData all = rows.rows().combine(scope);
        List<KeyWords> keys = rows.keys(List.of(SortKeys.ofValid(all.field(0), scope)), scope);
        Buffer order = Sorter.order(keys, all.length(), scope);
        Buffer means = all.field(0).rows(0);
        Buffer weights = all.field(1).rows(0);
        Sorted sorted = new Sorted(scope.allocate(order.size()), order, rows.starts(Bitmap.ALL_SET, groups, scope));
        for (long place = 0, length = all.length(); place < length; place++) {
            long row = order.getLong(place);
            sorted.means.setLong(place, means.getLong(row));
            sorted.weights.setLong(place, weights.getLong(row));
        }
        return sorted;
    }

    /// Joins neighbours among one group's centroids, writes them from `target` on, and returns where they end. The
    /// first and the last stay alone, which keeps the extremes exact.
    private long compress(Sorted all, long from, long to, long target) {
        double total = (double) all.weight(from, to);
        long written = target;
        long before = 0;
        for (long start = from, end; start < to; start = end) {
            boolean alone = to - from <= keptExactly || start == from;
            double room = alone ? 0 : total * limit((double) before / total) - (double) before;
            double first = all.mean(start);
            long weight = all.weights.getLong(start);
            double above = 0;
            for (end = start + 1; end < to - 1 && (double) (weight + all.weights.getLong(end)) <= room; end++) {
                double more = all.mean(end) == first ? 0 : (all.mean(end) - first) * (double) all.weights.getLong(end);
                if (!Double.isFinite(above + more)) {
                    break;
                }
                above += more;
                weight += all.weights.getLong(end);
            }
            all.means.setLong(written, Double.doubleToRawLongBits(first + above / (double) weight));
            all.weights.setLong(written++, weight);
            before += weight;
        }
        return written;
    }

    /// The share at which a centroid that starts at this one must end: one step further on the arcsine scale.
    private double limit(double share) {
        double sine = 2 * share - 1;
        return sine >= stepCosine ? 1 : (sine * stepCosine + Math.sqrt(1 - sine * sine) * stepSine + 1) / 2;
    }

    /// Each centroid stands at the middle one of its ranks.
    private static double quantile(Sorted all, long from, long to, double share) {
        double rank = share * (double) (all.weight(from, to) - 1);
        double middle = (double) (all.weights.getLong(from) - 1) / 2;
        for (long index = from; index < to - 1; index++) {
            double step = (double) all.weight(index, index + 2) / 2;
            if (rank < middle + step) {
                return Quantiles.between(all.mean(index), all.mean(index + 1), Math.max(0, rank - middle) / step);
            }
            middle += step;
        }
        return all.mean(to - 1);
    }
}
