package dev.sagitta.compute.internal.expression;

import dev.sagitta.compute.internal.choose.Conditional;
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
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Computes the parts of an expression for one piece of rows, each part once.
final class Piece {
    private final Work work;
    private final int[] positions;
    // The rows that matter. In the others each part is null, and so cannot make the next one fail.
    private final Bitmap rows;
    // Trying these again on all rows, at each level of choices, would take exponential time.
    private final Set<Node> failed;
    private final IdentityHashMap<Node, ArrayData> computed = new IdentityHashMap<>();

    private Piece(Work work, int[] positions, Bitmap rows, Set<Node> failed) {
        this.work = work;
        this.positions = positions;
        this.rows = rows;
        this.failed = failed;
    }

    /// A whole expression as one kernel, whose arguments are its inputs in order.
    static Kernel kernel(Node.Applied root) {
        int[] positions = root.inputs().stream().toArray();
        Function<Work, Piece> start =
                work -> new Piece(work, positions, Bitmap.ALL_SET, Collections.newSetFromMap(new IdentityHashMap<>()));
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
                case Node.Input input -> masked(work.input(Arrays.binarySearch(positions, input.position())));
                case Node.Constant constant -> constant.value();
                case Node.Applied applied -> apply(applied, arguments(applied));
            };
            computed.put(node, value);
        }
        return value;
    }

    private ArrayData apply(Node.Applied node, List<ArrayData> arguments) {
        try {
            ArrayData result = node.kernel().apply(arguments, work.length(), work.firstRow(), work.scope());
            return node.kernel().hasOwnNulls() ? masked(result) : result;
        } catch (SagittaException e) {
            throw e.at(node.name());
        }
    }

    private ArrayData masked(ArrayData value) {
        return rows.isAllSet() ? value : NullMask.outside(value, rows, work.scope());
    }

    private List<ArrayData> arguments(Node.Applied node) {
        return arguments(node, node.function()::rowsThatUse);
    }

    private List<ArrayData> arguments(Node.Applied node, BiFunction<List<ArrayData>, Bits, Bitmap> rowsThatUse) {
        Bits bits = new Bits(work.length(), work.scope());
        List<ArrayData> earlier = new ArrayList<>();
        for (Node argument : node.arguments()) {
            ArrayData value = attempt(argument);
            if (value == null) {
                value = earlier.isEmpty()
                        ? first(node, argument)
                        : whereUsed(argument, bits.and(rows, rowsThatUse.apply(earlier, bits)));
            }
            earlier.add(node.function().takesEncoded() ? value : Decoding.decode(value, work.scope()));
        }
        return earlier;
    }

    /// Null if it fails in some row, which may be one where it does not matter.
    private @Nullable ArrayData attempt(Node argument) {
        try {
            return failed.contains(argument) ? null : value(argument);
        } catch (ValueException _) {
            failed.add(argument);
            return null;
        }
    }

    /// A first argument matters in every row, but of the conditions of `case_when` only those up to a true one do.
    private ArrayData first(Node.Applied node, Node argument) {
        return node.function() == Conditional.CASE_WHEN
                        && argument instanceof Node.Applied conditions
                        && conditions.name().equals("make_struct")
                ? apply(conditions, arguments(conditions, Conditional::undecided))
                : value(argument);
    }

    private ArrayData whereUsed(Node argument, Bitmap used) {
        long count = used.count(0, work.length());
        if (count == 0) {
            return Gather.nulls(argument.type(), work.length(), work.scope());
        }
        return (count == rows.count(0, work.length()) ? this : new Piece(work, positions, used, failed))
                .value(argument);
    }
}
