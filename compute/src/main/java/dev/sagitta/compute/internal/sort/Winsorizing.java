package dev.sagitta.compute.internal.sort;

import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.NullType;
import java.util.List;

/// Replaces the numbers beyond two quantiles with the numbers at them.
final class Winsorizing {
    private Winsorizing() {}

    static Chunks apply(Chunks column, double lower, double upper, Scope scope) {
        if (!(lower >= 0 && lower <= upper && upper <= 1)) {
            throw new ArgumentException(
                    "the limits must be from 0 to 1, the lower first, not " + lower + " and " + upper);
        }
        DataType type = Decoding.valueType(column.type());
        if (type instanceof NullType) {
            return Decoding.decode(column, scope);
        }
        if (!Promotion.isNumber(type)) {
            throw Failures.wrongTypes(List.of(type), "numbers");
        }
        try (Scope scratch = Scope.open()) {
            ArrayData rows = Decoding.decode(column, scratch).combine(scratch);
            Buffer order = Sorter.rows(Ordinary.rows(rows, scratch), rows.length(), scratch);
            long count = order.size() / Long.BYTES;
            if (count == 0) {
                return Chunks.of(scope.hold(rows));
            }
            long low = (long) Math.rint(lower * (double) (count - 1));
            long high = (long) Math.rint(upper * (double) (count - 1));
            Sorter.sort(List.of(SortKeys.ofValid(rows, scratch)), order, Wanted.at(low, high));
            int width = rows.layout().width();
            Buffer values = scope.allocate(rows.length(), width);
            Pieces.of(rows.length())
                    .forEach(piece -> rows.rows(0)
                            .copyTo(piece.from() * width, values, piece.from() * width, piece.length() * width));
            overwrite(values, width, order.slice(0, low * Long.BYTES), rows.bytes(order.getLong(low)));
            overwrite(values, width, order.from((high + 1) * Long.BYTES), rows.bytes(order.getLong(high)));
            Buffer validity = rows.valid().rebased(rows.length(), scratch);
            return Chunks.of(scope.hold(ArrayData.of(type, rows.length(), validity, values)));
        }
    }

    private static void overwrite(Buffer values, int width, Buffer rows, Buffer with) {
        Pieces.of(rows.size() / Long.BYTES).forEach(piece -> {
            for (long i = piece.from(); i < piece.to(); i++) {
                with.copyShort(0, values, rows.getLong(i) * width, width);
            }
        });
    }
}
