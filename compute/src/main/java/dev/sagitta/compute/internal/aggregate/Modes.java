package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.NullPlacement;
import dev.sagitta.compute.SortOrder;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.hash.Distinct;
import dev.sagitta.compute.internal.sort.KeyWords;
import dev.sagitta.compute.internal.sort.SortKeys;
import dev.sagitta.compute.internal.sort.Sorter;
import dev.sagitta.compute.internal.sort.Wanted;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.List;

/// Each group's most common values with their counts, as a list. Of equally common ones, the least comes first.
final class Modes extends Keeper {
    private final long wanted;

    Modes(DataType type, Options options) {
        super(type, Quorum.of(options), NEVER);
        Extremes.requireOrder(type);
        this.wanted = options.integer("n", 1, Long.MAX_VALUE);
    }

    @Override
    ArrayData results(Grouped rows, Scope scope) {
        Distinct found = rows.distinct(Distinct.Extra.COUNTS, true, scope);
        Grouped distinct = rows.take(found.firstRows(), scope);
        ArrayData values = distinct.rows().combine(scope);
        ArrayData counts = ArrayData.of(Types.int64(), found.size(), null, found.counts());
        List<KeyWords> keys =
                new ArrayList<>(SortKeys.of(Chunks.of(counts), SortOrder.DESCENDING, NullPlacement.AT_END, scope));
        keys.addAll(SortKeys.of(distinct.rows(), scope));
        Buffer order = Sorter.sort(
                distinct.keys(keys, scope),
                Sorter.rows(validity(values, scope), values.length(), scope),
                groups == 1 ? Wanted.first(wanted) : Wanted.ALL);
        DataType pair = Types.struct(Field.of("mode", type), Field.of("count", Types.int64()));
        Grouped pairs = new Grouped(Chunks.of(Structs.of(pair, found.size(), List.of(values, counts))), distinct.ids());
        return pairs.take(leaders(order, distinct), scope).lists(groups, scope);
    }

    @Override
    boolean isQuick() {
        return true;
    }

    /// Moves the first rows of each group to the front of an order, and returns that part.
    private Buffer leaders(Buffer order, Grouped rows) {
        long length = Math.min(order.size() / Long.BYTES, groups == 1 ? wanted : Long.MAX_VALUE);
        long kept = 0;
        for (long place = 0, start = 0, previous = -1; place < length; place++) {
            long row = order.getLong(place);
            int group = rows.group(row);
            start = group == previous ? start : place;
            previous = group;
            if (place - start < wanted && hasQuorum(group)) {
                order.setLong(kept++, row);
            }
        }
        return order.slice(0, kept * Long.BYTES);
    }
}
