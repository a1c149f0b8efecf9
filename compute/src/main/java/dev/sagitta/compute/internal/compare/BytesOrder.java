package dev.sagitta.compute.internal.compare;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.run.Apart;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.BinaryType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.FixedSizeBinaryType;
import dev.sagitta.type.StringType;
import dev.sagitta.type.Types;
import java.lang.invoke.MethodHandles;
import java.util.Collections;
import java.util.List;

/// The order of strings and binaries: that of their unsigned bytes.
public interface BytesOrder {
    Shape<Spec, BytesOrder> LOOP = new Shape<>(MethodHandles.lookup(), "BytesOrderLoop", BytesOrder.class);

    /// The constants of the loop.
    record Spec(BinaryLoop.Spec<Comparison> call, Layout left, Layout right) {}

    static BytesOrder of(Comparison comparison, List<ElementFunction.Argument> arguments) {
        return LOOP.of(new Spec(
                BinaryLoop.Spec.of(comparison, Lane.unsigned(1), arguments),
                Layout.of(arguments.get(0).type()),
                Layout.of(arguments.get(1).type())));
    }

    /// For the extremes of one type.
    static BytesOrder of(DataType type) {
        return of(Comparison.LESS, Collections.nCopies(2, new ElementFunction.Argument(type, false)));
    }

    static boolean appliesTo(DataType type) {
        return type instanceof StringType
                || type instanceof BinaryType
                || type instanceof FixedSizeBinaryType
                || (type instanceof ExtensionType extension
                        && extension.name().equals("arrow.uuid")
                        && appliesTo(type.storage()));
    }

    /// Writes the comparison's answer for each row.
    void compare(Work work, Scope scratch);

    /// Writes a number for each row of one side that orders as its first bytes do.
    void keys(boolean ofLeft, Rows rows, Buffer keys);

    /// Writes the answers, given the rows in which the left key is less and those in which it is greater.
    void settle(Work work, Rows left, Rows right, Bitmap less, Bitmap greater);

    /// Compares the keys as numbers, with vectors, and then goes back to the ties.
    default void order(Work work, Rows left, Rows right, Scope scratch) {
        ArrayData a = ArrayData.of(
                Types.uint64(),
                work.input(0).length(),
                null,
                scratch.allocate(work.input(0).length(), Long.BYTES));
        ArrayData b = ArrayData.of(
                Types.uint64(),
                work.input(1).length(),
                null,
                scratch.allocate(work.input(1).length(), Long.BYTES));
        Apart.run(() -> keys(true, left, a.buffer(0)));
        Apart.run(() -> keys(false, right, b.buffer(0)));
        Bitmap less = Comparison.LESS.rows(a, b, work.length(), scratch);
        Bitmap greater = Comparison.GREATER.rows(a, b, work.length(), scratch);
        Apart.run(() -> settle(work, left, right, less, greater));
    }

    default void compare(Work work) {
        try (Scope scratch = Scope.open()) {
            compare(work, scratch);
        }
    }

    /// The first valid row with the least value, then the first with the greatest. There is at least one valid row.
    long[] extremeRows(ArrayData values, Scope scratch);
}
