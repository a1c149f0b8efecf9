package dev.sagitta.compute.internal.aggregate;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.internal.hash.Distinct;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.compute.internal.sort.Codes;
import dev.sagitta.compute.internal.sort.KeyWords;
import dev.sagitta.compute.internal.sort.SortKeys;
import dev.sagitta.compute.internal.sort.Sorter;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.ListType;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Plain rows, each with the 32-bit id of its group. Without ids, all are in group 0.
record Grouped(Chunks rows, @Nullable Buffer ids) {
    long length() {
        return rows.length();
    }

    int group(long row) {
        return ids == null ? 0 : ids.getInt(row);
    }

    /// The rows that these 64-bit numbers name, with no bytes of other rows.
    Grouped take(Buffer numbers, Scope scope) {
        ArrayData indices = ArrayData.of(Types.int64(), numbers.size() / Long.BYTES, null, numbers);
        return new Grouped(
                Chunks.of(Selecting.takeCompact(rows, indices, scope)),
                ids == null ? null : Selecting.take(idArray(), indices, scope).rows(0));
    }

    /// The keys that sort by group, and then by `more`.
    List<KeyWords> keys(List<KeyWords> more, Scope scope) {
        return ids == null
                ? more
                : Stream.concat(Stream.of(SortKeys.ofValid(idArray(), scope)), more.stream())
                        .toList();
    }

    /// The distinct pairs of a group and a value.
    Distinct distinct(Distinct.Extra extra, boolean joinsZeros, Scope scope) {
        if (ids == null) {
            return Distinct.of(rows, extra, joinsZeros, scope);
        }
        try (Scope scratch = Scope.open()) {
            Distinct values = Distinct.of(rows, Distinct.Extra.IDS, joinsZeros, scratch);
            Buffer valueIds = values.ids();
            long kinds = values.size();
            Buffer pairs = scratch.allocate(length(), Long.BYTES);
            Pieces.of(length()).forEach(piece -> {
                for (long row = piece.from(); row < piece.to(); row++) {
                    pairs.setLong(row, ids.getInt(row) * kinds + valueIds.getInt(row));
                }
            });
            return Distinct.of(Chunks.of(ArrayData.of(Types.int64(), length(), null, pairs)), extra, false, scope);
        }
    }

    /// For each group, where its chosen rows would start if all were in order of group; then their total.
    Buffer starts(Bitmap chosen, int groups, Scope scope) {
        Buffer starts = scope.allocate(groups + 1L, Long.BYTES).zeroed();
        if (ids != null) {
            for (long row = 0, length = length(); row < length; row++) {
                long next = ids.getInt(row) + 1L;
                starts.setLong(next, starts.getLong(next) + chosen.bit(row));
            }
        } else if (groups > 0) {
            starts.setLong(1, chosen.count(0, length()));
        }
        for (long group = 0; group < groups; group++) {
            starts.setLong(group + 1, starts.getLong(group + 1) + starts.getLong(group));
        }
        return starts;
    }

    /// Each group's rows as a list, in their order.
    ArrayData lists(int groups, Scope scope) {
        ListType type = Types.list(rows.type());
        Layout.of(type).checkOffset(length());
        try (Scope scratch = Scope.open()) {
            Buffer starts = starts(Bitmap.ALL_SET, groups, scratch);
            Buffer offsets = scope.allocate(groups + 1L, Integer.BYTES);
            for (long group = 0; group <= groups; group++) {
                offsets.setInt(group, (int) starts.getLong(group));
            }
            Buffer order =
                    Sorter.order(ids == null ? List.of() : List.of(new Codes(idArray(), 0, groups)), length(), scratch);
            ArrayData elements = Selecting.takeCompact(rows, ArrayData.of(Types.int64(), length(), null, order), scope);
            return ArrayData.of(type, groups, null, List.of(offsets), List.of(elements));
        }
    }

    private ArrayData idArray() {
        return ArrayData.of(Types.int32(), length(), null, requireNonNull(ids));
    }
}
