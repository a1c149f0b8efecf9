package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.run.Strides;
import dev.sagitta.compute.internal.sort.SortKeys;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import java.lang.invoke.MethodHandles;
import java.util.List;

/// The least and the greatest number of up to 64 bits. NaN counts only if there is nothing else, and -0.0 is less
/// than 0.0.
public final class Extremes extends Accumulator {
    static final String ACCEPTED = "numbers, booleans, strings, binaries, dates, times, timestamps or durations";

    private static final Shape<Lane, ExtremesLoop> SCALAR =
            new Shape<>(MethodHandles.lookup(), "ScalarExtremes", ExtremesLoop.class);
    private static final Shape<Lane, ExtremesLoop> VECTOR =
            new Shape<>(MethodHandles.lookup(), "VectorExtremes", ExtremesLoop.class);

    private final Lane lane;
    private final Side side;

    private Extremes(DataType type, Quorum quorum, Side side) {
        super(type, quorum, KeyRange.EMPTY.least(), KeyRange.EMPTY.greatest());
        this.lane = Lanes.of(type);
        this.side = side;
    }

    /// For any ordered type.
    static Accumulator of(DataType type, Quorum quorum, Side side) {
        requireOrder(type);
        return Lanes.find(type) == null
                ? new ExtremeRows(type, quorum.atLeast(1), side)
                : new Extremes(type, quorum.atLeast(1), side);
    }

    /// The range of a plain column that has a lane.
    public static KeyRange keys(Chunks column) {
        return Pieces.of(column.arrays(), Pieces.ROWS)
                .map(piece -> keys(column.get(piece.chunk()).slice(piece.from(), piece.length())))
                .stream()
                .reduce(KeyRange.EMPTY, KeyRange::union);
    }

    static void requireOrder(DataType type) {
        if (!SortKeys.isOrdered(type)) {
            throw Failures.wrongTypes(List.of(type), ACCEPTED);
        }
    }

    static ExtremesLoop scalarTwin(Lane lane) {
        return SCALAR.of(lane);
    }

    @Override
    void addToGroups(ArrayData rows, Buffer ids) {
        ExtremesLoop loop = SCALAR.of(lane);
        Buffer values = rows.rows(0);
        forBlocks(rows, ids, (from, count, records) -> loop.widen(values, from, count, records, state));
    }

    @Override
    void addToOne(ArrayData rows, Scope scratch) {
        KeyRange range = keys(rows);
        widen(record(0), range.least(), range.greatest());
    }

    @Override
    void mergeRecord(long to, Accumulator later, long from) {
        widen(to, later.state.getLong(from + OWN), later.state.getLong(from + OWN + 1));
    }

    @Override
    ArrayData results(Scope scope) {
        return side.of(
                "min",
                "max",
                end -> Results.words(type, groups, this::hasQuorum, group -> bits(record(group) + OWN, end), scope));
    }

    @Override
    boolean ignoresRepeats() {
        return true;
    }

    private static KeyRange keys(ArrayData rows) {
        Lane lane = Lanes.of(rows.type());
        // The loops work on integers alone, so half-precision floats have a vector form too.
        ExtremesLoop loop = (Lanes.useMasks(Lane.signed(lane.width())) ? VECTOR : SCALAR).of(lane);
        KeyRange[] range = {KeyRange.EMPTY};
        Strides.forEach(
                loop,
                rows.length(),
                (from, to) -> range[0] = range[0].union(loop.run(rows.rows(0), rows.valid(), from, to)));
        return range[0];
    }

    private long bits(long least, int end) {
        return state.getLong(least) > state.getLong(least + 1)
                ? Floats.toBits(Double.NaN, lane.width())
                : KeyRange.key(state.getLong(least + end), lane);
    }

    private void widen(long record, long least, long greatest) {
        state.setLong(record + OWN, Math.min(least, state.getLong(record + OWN)));
        state.setLong(record + OWN + 1, Math.max(greatest, state.getLong(record + OWN + 1)));
    }
}
