package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Words;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;

/// Sums and means of floats, as doubles.
///
/// A mean has a second total, scaled down, of the values that are so large that their sum could overflow.
final class FloatSums extends Accumulator {
    private static final int SCALED = OWN + 1;
    private static final double SCALE = 0x1p64;
    private static final double HUGE = Double.MAX_VALUE / SCALE;

    private final boolean isMean;

    FloatSums(DataType type, Quorum quorum, boolean isMean) {
        super(type, quorum, new long[isMean ? 2 : 1]);
        this.isMean = isMean;
    }

    @Override
    void addToGroups(ArrayData rows, Buffer ids) {
        Words reader = Words.of(type);
        double[] values = new double[Words.BLOCK];
        forBlocks(rows, ids, (from, count, records) -> {
            reader.readDoubles(rows, from, count, values);
            plus(state, records, values, count, isMean);
        });
    }

    @Override
    void addToOne(ArrayData rows, Scope scratch) {
        Buffer values = rows.rows(0);
        double sum = Sums.loop(Lanes.of(type)).floats(values, rows.valid(), rows.length());
        if (!isMean || Double.isFinite(sum)) {
            plus(state, record(0), sum, isMean);
            return;
        }
        for (long row = 0; row < rows.length() && !Double.isNaN(real(record(0) + OWN)); row++) {
            if (rows.isValid(row)) {
                plus(state, record(0), Floats.read(values, row, rows.layout().width()), true);
            }
        }
    }

    @Override
    void mergeRecord(long to, Accumulator later, long from) {
        for (int word = OWN; word <= (isMean ? SCALED : OWN); word++) {
            setReal(to + word, real(to + word) + later.real(from + word));
        }
    }

    @Override
    ArrayData results(Scope scope) {
        return Results.doubles(
                groups, this::hasQuorum, group -> isMean ? mean(group) : real(record(group) + OWN), scope);
    }

    private double mean(long group) {
        double count = (double) values(group);
        return real(record(group) + OWN) / count + real(record(group) + SCALED) / count * SCALE;
    }

    private static void plus(Buffer state, long[] records, double[] values, int count, boolean isMean) {
        if (isMean && anyHuge(values, count)) {
            for (int i = 0; i < count; i++) {
                plus(state, records[i], values[i], true);
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            long at = records[i] + OWN;
            state.setLong(at, Double.doubleToRawLongBits(Double.longBitsToDouble(state.getLong(at)) + values[i]));
        }
    }

    /// The JIT turns this loop into vector code.
    private static boolean anyHuge(double[] values, int count) {
        long signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= Double.doubleToRawLongBits(HUGE) - (Double.doubleToRawLongBits(values[i]) & Long.MAX_VALUE);
        }
        return signs < 0;
    }

    private static void plus(Buffer state, long record, double value, boolean isMean) {
        long at = record + OWN;
        double term = value;
        if (isMean && Math.abs(value) > HUGE) {
            at = record + SCALED;
            term = value / SCALE;
        }
        state.setLong(at, Double.doubleToRawLongBits(Double.longBitsToDouble(state.getLong(at)) + term));
    }
}
