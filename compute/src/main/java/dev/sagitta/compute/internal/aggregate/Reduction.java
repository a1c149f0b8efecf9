package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.run.Portion;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Runs;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.NullType;
import dev.sagitta.type.RunEndType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/// Runs an aggregate over a column: stripes of rows each fill an accumulator, and those merge in order.
///
/// The stripes depend on the lengths and the number of groups alone, so results do not depend on the threads.
final class Reduction {
    private static final int MOST_STRIPES = 64;
    // Merging a group costs about as much as adding a few rows.
    private static final int ROWS_PER_GROUP = 4;
    // From this many rows in a run, merging by doubling beats spreading its value.
    private static final int LONG_RUN = Pieces.ROWS;

    private Reduction() {}

    /// The one row of the result for all rows.
    static ArrayData whole(Chunks column, Supplier<Accumulator> create, Scope scope) {
        try (Accumulator total = create.get()) {
            if (total.isBounded() && hasLongRuns(column)) {
                column.arrays().forEach(chunk -> addRuns(total, chunk, create));
            } else if (total.isQuick() && column.type().equals(total.type)) {
                column.arrays().forEach(total::add);
            } else {
                int rows = Pieces.rowsOf(column.type());
                List<Portion> portions = Portion.of(column, rows);
                fill(total, create, portions, column.length() / (2L * rows), 1, (into, each) -> into.add(each.rows()));
            }
            return total.finish(1, scope);
        }
    }

    /// A row for each group. There is one 32-bit id for each row of the column.
    static ArrayData grouped(Chunks column, Buffer ids, int groups, Supplier<Accumulator> create, Scope scope) {
        try (Accumulator total = create.get()) {
            fill(
                    total,
                    create,
                    Portion.of(column, Pieces.ROWS),
                    column.length() / Math.max(2L * Pieces.ROWS, (long) ROWS_PER_GROUP * groups),
                    groups,
                    (into, each) -> into.add(each.rows(), each.in(ids, Integer.BYTES), groups));
            return total.finish(groups, scope);
        }
    }

    private static void fill(
            Accumulator total,
            Supplier<Accumulator> create,
            List<Portion> portions,
            long worthwhile,
            int groups,
            BiConsumer<Accumulator, Portion> add) {
        // A power of two shares out evenly among the usual numbers of threads.
        int count = Math.clamp(Long.highestOneBit(worthwhile + worthwhile / 2), 1, MOST_STRIPES);
        List<Accumulator> stripes = new ArrayList<>(List.of(total));
        try {
            while (stripes.size() < count) {
                stripes.add(create.get());
            }
            Parallel.forEach(
                    count,
                    i -> Portion.stripe(portions, i, count).forEach(portion -> add.accept(stripes.get(i), portion)));
            stripes.subList(1, count).forEach(later -> total.merge(later, null, null, groups));
        } finally {
            stripes.subList(1, stripes.size()).forEach(Accumulator::close);
        }
    }

    private static boolean hasLongRuns(Chunks column) {
        return column.type() instanceof NullType
                || (column.type() instanceof RunEndType
                        && column.length() / LONG_RUN
                                > column.map(column.type(), Decoding::entries).length());
    }

    private static void addRuns(Accumulator total, ArrayData runs, Supplier<Accumulator> create) {
        if (runs.type() instanceof NullType) {
            addRepeated(total, runs.slice(0, Math.min(1, runs.length())), runs.length(), create);
            return;
        }
        for (long run = Runs.find(runs, 0), row = 0; row < runs.length(); row = Runs.end(runs, run++)) {
            addRepeated(total, runs.child(1).slice(run, 1), Runs.end(runs, run) - row, create);
        }
    }

    private static void addRepeated(Accumulator total, ArrayData row, long times, Supplier<Accumulator> create) {
        if (times > 1) {
            try (Accumulator half = create.get()) {
                addRepeated(half, row, times / 2, create);
                total.merge(half, null, null, 1);
                total.merge(half, null, null, 1);
            }
        }
        if (times % 2 == 1) {
            total.add(row);
        }
    }
}
