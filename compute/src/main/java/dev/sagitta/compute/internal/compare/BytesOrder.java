package dev.sagitta.compute.internal.compare;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.BinaryType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.FixedSizeBinaryType;
import dev.sagitta.type.StringType;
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

    default void compare(Work work) {
        try (Scope scratch = Scope.open()) {
            compare(work, scratch);
        }
    }

    /// The first valid row with the least value, then the first with the greatest. There is at least one valid row.
    long[] extremeRows(ArrayData values, Scope scratch);
}
