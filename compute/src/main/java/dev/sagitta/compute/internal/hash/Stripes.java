package dev.sagitta.compute.internal.hash;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.run.Portion;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Finds few distinct values: each thread has a table for one stripe of the rows, and the tables merge in order.
final class Stripes {
    // With more keys, tables leave the cache, and merging them takes as long as filling them did.
    private static final int MOST_KEYS = 1 << 17;
    private static final long LEAST_ROWS = 2L * Pieces.ROWS;

    private final KeyForm form;
    private final Distinct.Extra extra;
    private final Buffer ids;
    private volatile boolean tooMany;

    Stripes(KeyForm form, Distinct.Extra extra, Buffer ids) {
        this.form = form;
        this.extra = extra;
        this.ids = ids;
    }

    /// Null if there turn out to be many distinct values.
    @Nullable
    Distinct run(List<Portion> portions, long rows, Scope scope) {
        int count = Math.clamp(rows / LEAST_ROWS, 1, ExecutionContext.current().threads());
        List<Census> stripes = Stream.generate(() -> new Census(form, extra == Distinct.Extra.COUNTS))
                .limit(count)
                .toList();
        try {
            Parallel.forEach(count, i -> fill(stripes.get(i), Portion.stripe(portions, i, count), rows > MOST_KEYS));
            if (tooMany) {
                return null;
            }
            Census all = stripes.getFirst();
            for (int i = 1; i < count; i++) {
                merge(all, stripes.get(i), Portion.stripe(portions, i, count));
            }
            return new Distinct(all.table.nullId(), scope.hold(all.table.firstRows()), all.counts(scope), ids);
        } finally {
            stripes.forEach(Census::close);
        }
    }

    private void fill(Census census, List<Portion> portions, boolean mayGiveUp) {

        long seen = 0;
        for (int i = 0; i < portions.size() && !tooMany; i++) {
            Portion portion = portions.get(i);
            census.add(
                    portion.rows(),
                    portion.start(),
                    extra == Distinct.Extra.IDS ? portion.in(ids, Integer.BYTES) : null);
            seen += portion.length();
            int keys = census.table.size();
            if (mayGiveUp && (keys > MOST_KEYS || (seen >= Pieces.ROWS && keys > seen - seen / 10))) {
                tooMany = true;
            }
        }
    }

    private void merge(Census all, Census stripe, List<Portion> portions) {
        try (Scope scratch = Scope.open()) {
            Buffer mapping = scratch.allocate(stripe.table.size(), Integer.BYTES);
            all.merge(stripe, mapping);
            Parallel.forEach(extra == Distinct.Extra.IDS ? portions.size() : 0, index -> {
                Buffer own = portions.get(index).in(ids, Integer.BYTES);
                for (int row = 0, rows = (int) portions.get(index).length(); row < rows; row++) {
                    own.setInt(row, mapping.getInt(own.getInt(row)));
                }
            });
        }
    }
}
