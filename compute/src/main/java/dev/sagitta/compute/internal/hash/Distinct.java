package dev.sagitta.compute.internal.hash;

import dev.sagitta.compute.internal.cast.Extensions;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.run.Portion;
import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.Types;
import java.util.List;

/// The distinct values of a column, numbered in order of first appearance. Null is one of them.
///
/// @param nullId the id of null, or a negative number if there is none
/// @param firstRows for each id, the 64-bit row in which it first appears
/// @param counts for each id, its 64-bit number of rows, if that was asked for
/// @param ids for each row, its 32-bit id, if that was asked for
public record Distinct(int nullId, Buffer firstRows, Buffer counts, Buffer ids) {
    /// What to find besides the first rows.
    public enum Extra {
        NOTHING,
        COUNTS,
        IDS
    }

    /// Works on all cores. The result is in memory that `scope` holds.
    public static Distinct of(Chunks given, Extra extra, boolean joinsZeros, Scope scope) {
        try (Scope scratch = Scope.open()) {
            Chunks column = Extensions.values(given, scratch);
            KeyForm form = KeyForm.of(column.type(), joinsZeros);
            Chunks codes = EntryCodes.of(
                    column, Types.int32(), entries -> of(entries, Extra.IDS, joinsZeros, scratch).ids, scratch);
            if (codes != null) {
                return of(codes, extra, joinsZeros, scope);
            }
            Chunks plain = Layout.of(Decoding.valueType(column.type())).kind() == Layout.Kind.NULL
                    ? Chunks.of(Gather.nulls(Types.bool(), column.length(), scratch))
                    : Decoding.decode(column, scratch);
            Distinct near = Tallies.of(plain, extra, scope);
            if (near != null) {
                return near;
            }
            List<Portion> portions = Portion.of(plain, Pieces.ROWS);
            Buffer ids = scope.allocate(extra == Extra.IDS ? column.length() : 0, Integer.BYTES);
            Distinct few = new Stripes(form, extra, ids).run(portions, column.length(), scope);
            return few != null ? few : new Partitions(form, extra, ids).run(portions, column.length(), scope);
        }
    }

    public long size() {
        return firstRows.size() / Long.BYTES;
    }

    /// The first rows as an array of indices.
    public ArrayData rows() {
        return ArrayData.of(Types.int64(), size(), null, firstRows);
    }

    /// The first row of each id, out of the column or of another as long, with no bytes of other rows.
    public ArrayData values(Chunks column, Scope scope) {
        return Selecting.takeCompact(column, rows(), scope);
    }

    /// The same without null. Its rows get the id 0. The ids are changed in place.
    public Distinct withoutNull(Scope scope) {
        if (nullId < 0) {
            return this;
        }
        int dropped = nullId;
        Pieces.of(ids.size() / Integer.BYTES).forEach(piece -> {
            for (long row = piece.from(); row < piece.to(); row++) {
                long past = ids.getInt(row) - (long) dropped;
                ids.setInt(row, (int) ((ids.getInt(row) - Signs.bit(-past)) & Signs.nonZero(past) >> (Long.SIZE - 1)));
            }
        });
        return new Distinct(KeyTable.ABSENT, withoutNull(firstRows, scope), withoutNull(counts, scope), ids);
    }

    private Buffer withoutNull(Buffer perId, Scope scope) {
        if (perId.size() == 0) {
            return perId;
        }
        long before = (long) nullId * Long.BYTES;
        Buffer shorter = scope.allocate(perId.size() - Long.BYTES);
        perId.copyTo(0, shorter, 0, before);
        perId.copyTo(before + Long.BYTES, shorter, before, shorter.size() - before);
        return shorter;
    }
}
