package dev.sagitta.compute.internal.compare;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.type.BinaryType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.FixedSizeBinaryType;
import dev.sagitta.type.StringType;
import java.lang.invoke.MethodHandles;

/// The order of values that are not one lane: strings, binaries and wide decimals.
public interface RowOrder {
    Shape<Spec, RowOrder> BYTES = new Shape<>(MethodHandles.lookup(), "BytesOrder", RowOrder.class);
    Shape<Spec, RowOrder> DECIMALS = new Shape<>(MethodHandles.lookup(), "DecimalOrder", RowOrder.class);

    /// The constants of a loop. The lane of `call` plays no part.
    record Spec(BinaryLoop.Spec<Comparison> call, Layout left, Layout right) {}

    /// For two decimals of one width and scale, or any two types of bytes.
    static RowOrder of(BinaryLoop.Spec<Comparison> call, DataType left, DataType right) {
        return (left instanceof DecimalType ? DECIMALS : BYTES).of(new Spec(call, Layout.of(left), Layout.of(right)));
    }

    /// For the extremes of one type.
    static RowOrder of(DataType type) {
        return of(new BinaryLoop.Spec<>(Comparison.LESS, Lane.unsigned(1), false, false), type, type);
    }

    /// Whether values are ordered by their unsigned bytes.
    static boolean isBytes(DataType type) {
        return type instanceof StringType
                || type instanceof BinaryType
                || type instanceof FixedSizeBinaryType
                || (type instanceof ExtensionType extension
                        && extension.name().equals("arrow.uuid")
                        && isBytes(type.storage()));
    }

    /// The answers for up to 64 rows from `first` on, in the lowest bits. Those of rows not in `valid` are arbitrary.
    long answers(Rows left, Rows right, long first, int count, long valid);

    /// The first valid row with the least value, then the first with the greatest. There is at least one valid row.
    long[] extremeRows(ArrayData values);

    default void compareAll(Work work) {
        Rows left = new Rows(work.input(0));
        Rows right = new Rows(work.input(1));
        for (long first = 0; first < work.length(); first += Long.SIZE) {
            long valid = work.valid().word(first, work.length());
            int count = (int) Math.min(Long.SIZE, work.length() - first);
            work.out().setLong(first / Long.SIZE, answers(left, right, first, count, valid) & valid);
        }
    }
}
