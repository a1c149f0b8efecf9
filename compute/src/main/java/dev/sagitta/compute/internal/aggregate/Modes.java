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
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;

/// Each group's most common values with their counts, as a list. Of equally common ones, the least comes first.
final class Modes extends Keeper {
    /// Groups with this many rows on average are counted one by one, in cache.
    private static final long LARGE_GROUP = 2048;

    private final long wanted;

    Modes(DataType type, Options options) {
        super(type, Quorum.of(options), NEVER);
        Extremes.requireOrder(type);
        this.wanted = options.integer("n", 1, Long.MAX_VALUE);
    }

    @Override
    ArrayData results(Grouped rows, Scope scope) {
        if (rows.ids() == null || rows.length() / groups < LARGE_GROUP || rows.length() > Integer.MAX_VALUE) {
            return modes(rows, groups, this::hasQuorum, scope);
        }
        ArrayData lists = rows.lists(groups, scope);
        List<ArrayData> each = Parallel.map(groups, group -> {
            try (Scope scratch = Scope.open()) {
                Chunks own = Chunks.of(lists.child(0).slice(lists.start(group), lists.size(group)));
                return scope.hold(modes(new Grouped(own, null), 1, _ -> hasQuorum(group), scratch));
            }
        });
        return new Chunks(each.getFirst().type(), each).combine(scope);
    }

    private ArrayData modes(Grouped rows, int groups, LongPredicate hasQuorum, Scope scope) {
        Distinct found = rows.distinct(Distinct.Extra.COUNTS, true, scope);
        Grouped distinct = rows.take(found.firstRows(), scope);
        ArrayData values = distinct.rows().combine(scope);
        ArrayData counts = ArrayData.of(Types.int64(), found.size(), null, found.counts());
        List<KeyWords> keys =
                new ArrayList<>(SortKeys.of(Chunks.of(counts), SortOrder.DESCENDING, NullPlacement.AT_END, scope));
        keys.addAll(SortKeys.of(distinct.rows(), scope));
        Bitmap valid = validity(values, scope);
        Buffer starts = distinct.starts(valid, groups, scope);
        long[] places = LongStream.range(0, groups)
                .filter(hasQuorum)
                .flatMap(group -> LongStream.range(starts.getLong(group), starts.getLong(group + 1))
                        .limit(wanted))
                .toArray();
        Buffer order =
                Sorter.sort(distinct.keys(keys, scope), Sorter.rows(valid, values.length(), scope), Wanted.at(places));
        for (int i = 0; i < places.length; i++) {
            order.setLong(i, order.getLong(places[i]));
        }
        DataType pair = Types.struct(Field.of("mode", type), Field.of("count", Types.int64()));
        Grouped pairs = new Grouped(Chunks.of(Structs.of(pair, found.size(), List.of(values, counts))), distinct.ids());
        return pairs.take(order.slice(0, (long) places.length * Long.BYTES), scope)
                .lists(groups, scope);
    }

    @Override
    boolean isQuick() {
        return true;
    }
}
