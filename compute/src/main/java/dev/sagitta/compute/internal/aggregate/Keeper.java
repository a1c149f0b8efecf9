package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.internal.compare.Comparison;
import dev.sagitta.compute.internal.compare.Limits;
import dev.sagitta.compute.internal.sort.Sorter;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An accumulator whose state is rows. Each time they have doubled, it thins them to those that can still matter.
abstract class Keeper extends Accumulator {
    /// For a keeper that needs every row.
    static final long NEVER = Long.MAX_VALUE;

    private final long leastThinned;
    private List<Grouped> parts = new ArrayList<>();
    private Scope held = Scope.open();
    private long length;
    private long lengthWhenThinned;

    /// `leastThinned` is how many rows make thinning worthwhile.
    Keeper(DataType type, Quorum quorum, long leastThinned) {
        super(type, quorum);
        this.leastThinned = leastThinned;
    }

    /// What is stored for some new rows.
    Grouped stored(Grouped rows, Scope scope) {
        return rows;
    }

    /// Fewer rows that give the same results, whatever comes before and after them.
    Grouped thinned(Grouped rows, Scope scope) {
        return rows;
    }

    /// How many rows a group should have on average before it is thinned.
    long rowsWorthThinning() {
        return 4;
    }

    abstract ArrayData results(Grouped rows, Scope scope);

    @Override
    final void addToGroups(ArrayData rows, Buffer ids) {
        forBlocks(rows, ids, (_, _, _) -> {});
        try (Scope scratch = Scope.open()) {
            Buffer copy = scratch.allocate(rows.length(), Integer.BYTES);
            ids.copyTo(0, copy, 0, copy.size());
            addNew(new Grouped(Chunks.of(rows), copy), scratch);
        }
    }

    @Override
    final void addToOne(ArrayData rows, Scope scratch) {
        addNew(new Grouped(Chunks.of(rows), null), scratch);
    }

    @Override
    final void mergeRows(Accumulator later, @Nullable Buffer chosen, @Nullable Buffer mapping) {
        try (Scope scratch = Scope.open()) {
            Buffer ids =
                    chosen == null || mapping == null ? mapping : ofAllGroups(later.groups, chosen, mapping, scratch);
            for (Grouped part : ((Keeper) later).parts) {
                keep(ids == null ? part : renumbered(part, ids, scratch));
            }
        }
        thinIfDoubled();
    }

    @Override
    final ArrayData results(Scope scope) {
        try (Scope scratch = Scope.open()) {
            Grouped none = new Grouped(Chunks.of(ArrayData.empty(type)), null);
            return scope.hold(results(parts.isEmpty() ? stored(none, scratch) : all(scratch), scratch));
        }
    }

    @Override
    public boolean isBounded() {
        return false;
    }

    @Override
    public final void close() {
        held.close();
        super.close();
    }

    private void addNew(Grouped rows, Scope scratch) {
        Grouped own = stored(rows, scratch);
        keep(isWorthThinning(own.length()) ? thinned(own, scratch) : own);
        thinIfDoubled();
    }

    private boolean isWorthThinning(long rows) {
        return rows >= leastThinned && rows / rowsWorthThinning() >= groups;
    }

    private void keep(Grouped part) {
        if (part.length() == 0) {
            return;
        }
        held.hold(part.rows());
        if (part.ids() != null) {
            held.hold(part.ids());
        }
        parts.add(part);
        length += part.length();
    }

    private void thinIfDoubled() {
        if (parts.size() > 1 && isWorthThinning(length) && length >= 2 * lengthWhenThinned) {
            try (Scope scratch = Scope.open()) {
                Grouped fewer = thinned(all(scratch), scratch);
                Scope before = held;
                held = Scope.open();
                parts = new ArrayList<>();
                length = 0;
                keep(fewer);
                lengthWhenThinned = length;
                before.close();
            }
        }
    }

    private Grouped all(Scope scope) {
        if (parts.size() == 1) {
            return parts.getFirst();
        }
        List<ArrayData> chunks = new ArrayList<>();
        Buffer ids = groups == 1 ? null : scope.allocate(length, Integer.BYTES);
        long at = 0;
        for (Grouped part : parts) {
            chunks.addAll(part.rows().arrays());
            long bytes = part.length() * Integer.BYTES;
            if (ids != null && part.ids() != null) {
                part.ids().copyTo(0, ids, at, bytes);
            } else if (ids != null) {
                ids.slice(at, bytes).zeroed();
            }
            at += bytes;
        }
        return new Grouped(new Chunks(chunks.getFirst().type(), chunks), ids);
    }

    private static Grouped renumbered(Grouped part, Buffer mapping, Scope scope) {
        Buffer ids = scope.allocate(part.length(), Integer.BYTES);
        for (long row = 0; row < part.length(); row++) {
            ids.setInt(row, mapping.getInt(part.group(row)));
        }
        Grouped all = new Grouped(part.rows(), ids);
        Bitmap chosen =
                Limits.where(ArrayData.of(Types.int32(), part.length(), null, ids), Comparison.GREATER_EQUAL, 0, scope);
        return chosen.count(0, part.length()) == part.length()
                ? all
                : all.take(Sorter.rows(chosen, part.length(), scope), scope);
    }

    /// A mapping of every group, with -1 for those that are not chosen.
    private static Buffer ofAllGroups(int groups, Buffer chosen, Buffer mapping, Scope scope) {
        Buffer ids = scope.allocate(groups, Integer.BYTES);
        ids.view().fill((byte) -1);
        for (long i = 0; i < chosen.size() / Integer.BYTES; i++) {
            ids.setInt(chosen.getInt(i), mapping.getInt(i));
        }
        return ids;
    }
}
