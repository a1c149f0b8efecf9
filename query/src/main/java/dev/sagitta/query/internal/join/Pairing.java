package dev.sagitta.query.internal.join;

import dev.sagitta.compute.internal.cast.Extensions;
import dev.sagitta.compute.internal.compare.Comparison;
import dev.sagitta.compute.internal.compare.Limits;
import dev.sagitta.compute.internal.run.Bits;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Task;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.type.Types;
import org.jspecify.annotations.Nullable;

/// Joins one left batch where a row may have many partners, or must pass a condition, a batch of pairs at a time.
///
/// Where it matters whether a left row found any partner, its pairs are followed by one without a right row.
final class Pairing implements Task<Batch> {
    private static final int NONE = -1;

    private final JoinTable table;
    private final JoinSpec spec;
    private final ArrayData left;
    private final ArrayData ids;
    private final int most;
    private int row;
    private int partnersDone;
    private boolean rowHasPassed;

    /// `ids` has the id of each row's key, or null.
    Pairing(JoinTable table, ArrayData left, ArrayData ids) {
        this.table = table;
        this.spec = table.spec;
        this.left = left;
        this.ids = ids;
        this.most = Batch.rowsFor(table.bytesPerRow + Batch.bytesPerRepeatedRow(left));
    }

    @Override
    public @Nullable Batch next() {
        if (row == left.length()) {
            return null;
        }
        return Batch.of(scratch -> {
            Buffer lefts = scratch.allocate(most, Integer.BYTES);
            Buffer rights = scratch.allocate(most, Integer.BYTES);
            int count = candidates(lefts, rights);
            JoinSpec.Test test = spec.test();
            if (test != null) {
                count = keep(passing(test, lefts, rights, count, scratch), lefts, rights, count);
            }
            ArrayData rightRows =
                    indices(rights, count, spec.kind().keepsLeft() ? present(rights, count, scratch) : null);
            table.markMatched(rightRows);
            return pairs(spec.output(), indices(lefts, count, null), rightRows, scratch);
        });
    }

    /// Writes the next pairs with equal keys, and returns how many.
    private int candidates(Buffer lefts, Buffer rights) {
        Buffer keys = ids.rows(0);
        Bitmap found = ids.valid();
        Buffer starts = table.starts;
        Buffer members = table.members;
        boolean unique = starts.size() == 0;
        boolean alwaysEnds =
                spec.test() != null && (spec.kind().keepsLeft() || spec.kind().onlyFilters());
        boolean endsIfAlone = spec.kind().keepsLeft();
        int count = 0;
        for (int length = (int) left.length(); row < length; row++, partnersDone = 0) {
            int id = keys.getInt(row);
            boolean alone = !found.get(row);
            int first = alone ? 0 : unique ? id : starts.getInt(id);
            int partners = alone ? 0 : unique ? 1 : starts.getInt(id + 1L) - first;
            for (; partnersDone < partners && count < most; partnersDone++, count++) {
                lefts.setInt(count, row);
                rights.setInt(count, unique ? id : members.getInt((long) first + partnersDone));
            }
            if (count == most) {
                return count;
            }
            if (alwaysEnds || (alone && endsIfAlone)) {
                lefts.setInt(count, row);
                rights.setInt(count++, NONE);
            }
        }
        return count;
    }

    /// The pairs that have a right row and pass the condition.
    private Bitmap passing(JoinSpec.Test test, Buffer lefts, Buffer rights, int count, Scope scope) {
        Bits bits = new Bits(count, scope);
        Buffer present = present(rights, count, scope);
        // Both sides are null where there is no pair, so that the condition cannot fail there.
        ArrayData pairs = pairs(test.columns(), indices(lefts, count, present), indices(rights, count, present), scope);
        ArrayData truths = Extensions.plain(test.condition().apply(pairs, scope).getFirst(), scope);
        return bits.and(bits.holding(true, truths), new Bitmap(present, 0));
    }

    /// Moves the pairs that are in the result to the front, and counts them.
    private int keep(Bitmap passing, Buffer lefts, Buffer rights, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            boolean endsRow = rights.getInt(i) == NONE;
            boolean stays = endsRow
                    ? rowHasPassed != spec.kind().keepsLeft()
                    : passing.get(i) && !spec.kind().onlyFilters();
            rowHasPassed = !endsRow && (rowHasPassed || passing.get(i));
            lefts.setInt(kept, lefts.getInt(i));
            rights.setInt(kept, rights.getInt(i));
            kept += stays ? 1 : 0;
        }
        return kept;
    }

    private ArrayData pairs(JoinSpec.Columns columns, ArrayData lefts, ArrayData rights, Scope scope) {
        return table.columns(columns, column -> Selecting.take(left.field(column), lefts, scope), rights, scope);
    }

    private static @Nullable Buffer present(Buffer rights, int count, Scope scope) {
        return Limits.where(indices(rights, count, null), Comparison.NOT_EQUAL, NONE, scope)
                .rebased(count, scope);
    }

    private static ArrayData indices(Buffer rows, int count, @Nullable Buffer validity) {
        return ArrayData.of(Types.int32(), count, validity, rows);
    }
}
