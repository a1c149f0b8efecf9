package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Words;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;

/// Sums and means of floats, as doubles.
final class FloatSums extends Accumulator {
    private final boolean isMean;

    FloatSums(DataType type, Quorum quorum, boolean isMean) {
        super(type, quorum, 0);
        this.isMean = isMean;
    }

    @Override
    void addToGroups(ArrayData rows, Buffer ids) {
        Words reader = Words.of(type);
        double[] values = new double[Words.BLOCK];
        forBlocks(rows, ids, (from, count, records) -> {
            reader.readDoubles(rows, from, count, values);
            plus(state, records, values, count);
        });
    }

    @Override
    void addToOne(ArrayData rows, Scope scratch) {
        plus(record(0), Sums.loop(Lanes.of(type)).floats(rows.rows(0), rows.valid(), rows.length()));
    }

    @Override
    void mergeRecord(long to, Accumulator later, long from) {
        plus(to, later.real(from + OWN));
    }

    @Override
    ArrayData results(Scope scope) {
        return Results.doubles(
                groups,
                this::hasQuorum,
                group -> real(record(group) + OWN) / (isMean ? (double) values(group) : 1),
                scope);
    }

    private static void plus(Buffer state, long[] records, double[] values, int count) {
        for (int i = 0; i < count; i++) {
            long at = records[i] + OWN;
            state.setLong(at, Double.doubleToRawLongBits(Double.longBitsToDouble(state.getLong(at)) + values[i]));
        }
    }

    private void plus(long record, double value) {
        setReal(record + OWN, real(record + OWN) + value);
    }
}
