package dev.sagitta.compute.internal.compare;

import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Layout;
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
    Shape<Spec, RowOrder> LOOP = new Shape<>(MethodHandles.lookup(), "RowOrderLoop", RowOrder.class);

    /// The layouts of the two sides, and whether they hold numbers rather than bytes.
    record Spec(Layout left, Layout right, boolean numbers) {}

    /// For two decimals of one width and scale, or any two types of bytes.
    static RowOrder of(DataType left, DataType right) {
        return LOOP.of(new Spec(Layout.of(left), Layout.of(right), left instanceof DecimalType));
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

    /// Writes the answer for each row of the work.
    void compareAll(Comparison comparison, Work work);

    /// The first valid row with the least value, then the first with the greatest. There is at least one valid row.
    long[] extremeRows(ArrayData values);
}
