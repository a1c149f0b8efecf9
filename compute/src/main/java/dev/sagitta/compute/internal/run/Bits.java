package dev.sagitta.compute.internal.run;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.BitWriter;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Nulls;
import dev.sagitta.core.internal.data.TruthTable;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.Types;
import java.util.function.LongBinaryOperator;
import java.util.function.LongPredicate;

/// Logic on whole bitmaps of one length, in memory that `scope` holds. An input with one row is a constant.
public record Bits(long length, Scope scope) {

    public Bitmap all(boolean value) {
        return value ? Bitmap.ALL_SET : new Bitmap(scope.allocateBits(length).zeroed(), 0);
    }

    /// The rows that have a value, also where no validity bitmap says so.
    public Bitmap valid(ArrayData data) {
        if (data.length() != length) {
            return all(!Nulls.isNull(data, 0));
        }
        if (data.layout().hasValidity() && Nulls.count(data) == data.nullCount()) {
            return data.nullCount() == 0 ? Bitmap.ALL_SET : data.valid();
        }
        return where(row -> !Nulls.isNull(data, row));
    }

    public Bitmap values(ArrayData booleans) {
        return booleans.length() == length
                ? booleans.bits()
                : all(booleans.bits().get(0));
    }

    /// The rows that are not null and hold this value.
    public Bitmap holding(boolean value, ArrayData booleans) {
        return value ? and(valid(booleans), values(booleans)) : andNot(valid(booleans), values(booleans));
    }

    /// A row at a time, for uncommon cases.
    public Bitmap where(LongPredicate test) {
        BitWriter bits = new BitWriter(scope.allocateBits(length));
        for (long row = 0; row < length; row++) {
            bits.append(test.test(row) ? 1 : 0, 1);
        }
        return new Bitmap(bits.finish(), 0);
    }

    public Bitmap and(Bitmap left, Bitmap right) {
        return combine((a, b) -> a & b, left, right);
    }

    public Bitmap or(Bitmap left, Bitmap right) {
        return combine((a, b) -> a | b, left, right);
    }

    public Bitmap andNot(Bitmap left, Bitmap right) {
        return combine((a, b) -> a & ~b, left, right);
    }

    public Bitmap not(Bitmap bits) {
        return andNot(Bitmap.ALL_SET, bits);
    }

    public Bitmap choose(Bitmap mask, Bitmap ifSet, Bitmap ifClear) {
        return ifSet.isAllSet() && ifClear.isAllSet() ? ifSet : or(and(mask, ifSet), andNot(ifClear, mask));
    }

    public Bitmap combine(LongBinaryOperator operation, Bitmap left, Bitmap right) {
        if (!left.isAllSet() && !right.isAllSet()) {
            return apply(TruthTable.of(operation), left, right);
        }
        Bitmap other = left.isAllSet() ? right : left;
        long ifSet = operation.applyAsLong(-1, -1);
        long ifClear =
                other.isAllSet() ? ifSet : operation.applyAsLong(left.isAllSet() ? -1 : 0, left.isAllSet() ? 0 : -1);
        if (ifSet == ifClear) {
            return all(ifSet != 0);
        }
        return ifSet != 0 ? other : apply(new TruthTable(-1, -1, 0, 0), other, other);
    }

    /// Writes the bits to `out`, in whole words.
    public void write(Bitmap bits, Buffer out) {
        if (bits.isAllSet()) {
            out.view().fill((byte) -1);
        } else {
            TruthTable.AND.apply(bits, bits, length, out);
        }
    }

    /// A boolean array, which shares the bitmaps' memory where it can.
    public ArrayData booleans(Bitmap values, Bitmap valid) {
        Buffer bits = values.rebased(length, scope);
        if (bits == null) {
            bits = scope.allocateBits(length);
            write(values, bits);
        }
        return ArrayData.of(Types.bool(), length, valid.rebased(length, scope), bits);
    }

    private Bitmap apply(TruthTable table, Bitmap left, Bitmap right) {
        Buffer out = scope.allocateBits(length);
        table.apply(left, right, length, out);
        return new Bitmap(out, 0);
    }
}
