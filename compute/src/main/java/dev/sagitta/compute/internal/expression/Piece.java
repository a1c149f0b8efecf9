package dev.sagitta.compute.internal.expression;

import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.run.Bits;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.NullMask;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/// Computes the parts of an expression for one piece of rows, each part once.
final class Piece {
    private final Work work;
    private final IntFunction<ArrayData> inputs;
    private final IdentityHashMap<Node, ArrayData> computed = new IdentityHashMap<>();

    private Piece(Work work, IntFunction<ArrayData> inputs) {
        this.work = work;
        this.inputs = inputs;
    }

    /// A whole expression as one kernel, whose arguments are its inputs in order.
    static Kernel kernel(Node.Applied root) {
        int[] positions = root.inputs().stream().toArray();
        Function<Work, Piece> start =
                work -> new Piece(work, position -> work.input(Arrays.binarySearch(positions, position)));
        Kernel kernel = root.kernel().fills()
                ? new Kernel(root.type(), work -> start.apply(work).fill(root))
                : Kernel.building(root.type(), work -> start.apply(work).value(root));
        return kernel.withOwnNulls();
    }

    /// Straight into the result, with no copy.
    private void fill(Node.Applied root) {
        List<ArrayData> arguments = arguments(root);
        Bits bits = new Bits(work.length(), work.scope());
        Bitmap valid = Kernel.hasNullConstant(arguments, work.length())
                        && !root.kernel().hasOwnNulls()
                ? bits.all(false)
                : root.kernel().validRows(arguments, work.length(), work.scope());
        bits.write(valid, work.outValid());
        try {
            root.kernel()
                    .fill(new Work(
                            arguments,
                            work.length(),
                            valid,
                            work.firstRow(),
                            work.out(),
                            work.outValid(),
                            work.scope()));
        } catch (SagittaException e) {
            throw e.at(root.name());
        }
    }

    private ArrayData value(Node node) {
        ArrayData value = computed.get(node);
        if (value == null) {
            value = switch (node) {
                case Node.Input input -> inputs.apply(input.position());
                case Node.Constant constant -> constant.value();
                case Node.Applied applied -> apply(applied, arguments(applied));
            };
            computed.put(node, value);
        }
        return value;
    }

    private ArrayData apply(Node.Applied node, List<ArrayData> arguments) {
        try {
            return node.kernel().apply(arguments, work.length(), work.firstRow(), work.scope());
        } catch (SagittaException e) {
            throw e.at(node.name());
        }
    }

    private List<ArrayData> arguments(Node.Applied node) {
        List<ArrayData> arguments = new ArrayList<>();
        for (Node argument : node.arguments()) {
            ArrayData value;
            try {
                value = value(argument);
            } catch (ValueException e) {
                value = whereUsed(node, argument, arguments, e);
            }
            arguments.add(node.function().takesEncoded() ? value : Decoding.decode(value, work.scope()));
        }
        return arguments;
    }

    /// Tries an argument that failed again, on inputs that are null in the rows where it does not matter.
    private ArrayData whereUsed(Node.Applied node, Node argument, List<ArrayData> earlier, ValueException failure) {
        Bitmap used = earlier.isEmpty()
                ? Bitmap.ALL_SET
                : node.function().rowsThatUse(earlier, new Bits(work.length(), work.scope()));
        long count = used.count(0, work.length());
        if (count == work.length()) {
            throw failure;
        }
        return count == 0
                ? Gather.nulls(argument.type(), argument.inputs().isEmpty() ? 1 : work.length(), work.scope())
                : new Piece(work, position -> NullMask.outside(inputs.apply(position), used, work.scope()))
                        .value(argument);
    }
}
