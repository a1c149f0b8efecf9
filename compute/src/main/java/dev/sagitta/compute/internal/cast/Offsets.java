package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Trim;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.IntType;

/// Makes the offsets of strings and lists.
final class Offsets {
    private Offsets() {}

    /// Offsets that start at 0, for the rows of an array that has offsets or rows of one size.
    static Buffer of(ArrayData data, Layout target, Scope scope) {
        long length = data.length();
        int width = target.width();
        if (length == 0) {
            return scope.allocate(width).zeroed();
        }
        Layout source = data.layout();
        if (source.kind() == Layout.Kind.FIXED || source.kind() == Layout.Kind.FIXED_LIST) {
            target.checkOffset(length * source.width());
            Buffer offsets = scope.allocate(length + 1, width);
            Pieces.of(length + 1).forEach(piece -> {
                for (long row = piece.from(), to = piece.to(), size = source.width(); row < to; row++) {
                    offsets.set(row, width, row * size);
                }
            });
            return offsets;
        }
        long first = data.start(0);
        target.checkOffset(data.start(length) - first);
        Buffer own = data.rows(0);
        // Cutting off high bits and subtracting commute, so the order does not matter.
        Buffer converted = withWidth(own, source.width(), width, scope);
        return first == 0
                ? converted
                : Trim.rebase(
                        converted, width, first, width == source.width() ? scope.allocate(own.size()) : converted);
    }

    /// Integers that are known to fit, in another width.
    static Buffer withWidth(Buffer integers, int from, int to, Scope scope) {
        IntType type = new IntType(from * Byte.SIZE, true);
        return NumberCasts.between(type, new IntType(to * Byte.SIZE, true), false)
                .apply(ArrayData.of(type, integers.size() / from, null, integers), 0, scope)
                .rows(0);
    }
}
