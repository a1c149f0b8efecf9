package dev.sagitta.core.internal.data;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;

/// Gives an array the form in which it is stored or sent: at offset 0, with only the bytes that its rows use.
///
/// Values are shared where the layout allows. Bits past the last row are clear, offsets start at 0 and number at
/// least one, and dictionaries stay as they are.
public final class Trim {
    private Trim() {}

    /// The result is valid while both `data` and `scope` are held.
    public static ArrayData of(ArrayData data, Scope scope) {
        return switch (data.layout().kind()) {
            case LIST_VIEW, DENSE_UNION, RUN_END ->
                inPlace(Gather.concatenate(data.type(), List.of(data), scope), scope);
            default -> inPlace(data, scope);
        };
    }

    /// Stores each of `offsets` less `base` in `target`, which may be the same buffer.
    public static Buffer rebase(Buffer offsets, int width, long base, Buffer target) {
        MemorySegment from = offsets.view();
        MemorySegment to = target.view();
        long count = offsets.size() / width;
        if (width == Integer.BYTES) {
            int shift = (int) base;
            for (long i = 0; i < count; i++) {
                to.setAtIndex(
                        ValueLayout.JAVA_INT_UNALIGNED, i, from.getAtIndex(ValueLayout.JAVA_INT_UNALIGNED, i) - shift);
            }
        } else {
            for (long i = 0; i < count; i++) {
                to.setAtIndex(
                        ValueLayout.JAVA_LONG_UNALIGNED, i, from.getAtIndex(ValueLayout.JAVA_LONG_UNALIGNED, i) - base);
            }
        }
        return target;
    }

    private static ArrayData inPlace(ArrayData data, Scope scope) {
        long nulls = data.nullCount();
        return new ArrayData(
                data.type(),
                data.length(),
                0,
                nulls,
                nulls == 0 ? null : bits(data.valid(), data.length(), scope),
                buffers(data, scope),
                children(data, scope),
                data.hasDictionary() ? data.dictionary() : null);
    }

    private static List<Buffer> buffers(ArrayData data, Scope scope) {
        return switch (data.layout().kind()) {
            case NULL, FIXED_LIST, STRUCT, RUN_END -> List.of();
            case BITS -> List.of(bits(data.bits(), data.length(), scope));
            case FIXED, SPARSE_UNION -> List.of(data.rows(0));
            case LIST_VIEW, DENSE_UNION -> List.of(data.rows(0), data.rows(1));
            case LIST -> List.of(offsets(data, scope));
            case BINARY -> List.of(offsets(data, scope), data.buffer(1).slice(first(data), span(data)));
            case VIEW -> ViewCompaction.buffers(data, scope);
        };
    }

    private static List<ArrayData> children(ArrayData data, Scope scope) {
        List<ArrayData> children = new ArrayList<>(data.children().size());
        for (int index = 0; index < data.children().size(); index++) {
            children.add(of(usedChild(data, index), scope));
        }
        return children;
    }

    /// The part of a child that the rows use. For layouts that point anywhere in a child, all of it.
    static ArrayData usedChild(ArrayData data, int index) {
        return switch (data.layout().kind()) {
            case LIST, FIXED_LIST -> data.child(index).slice(first(data), span(data));
            case STRUCT, SPARSE_UNION -> data.length() == 0 ? data.child(index).slice(0, 0) : data.field(index);
            default -> data.child(index);
        };
    }

    /// How many bytes or elements lie between the first row's start and the last row's end.
    static long span(ArrayData data) {
        return data.length() == 0 ? 0 : data.start(data.length()) - data.start(0);
    }

    private static long first(ArrayData data) {
        return data.length() == 0 ? 0 : data.start(0);
    }

    private static Buffer offsets(ArrayData data, Scope scope) {
        int width = data.layout().width();
        if (data.length() == 0) {
            return scope.allocate(width).zeroed();
        }
        Buffer offsets = data.rows(0);
        return data.start(0) == 0 ? offsets : rebase(offsets, width, data.start(0), scope.allocate(offsets.size()));
    }

    private static Buffer bits(Bitmap bitmap, long length, Scope scope) {
        if (length == 0) {
            return Buffer.EMPTY;
        }
        long bytes = Math.ceilDiv(length, Byte.SIZE);
        boolean clean = bitmap.offset() % Byte.SIZE == 0 && bitmap.word(length, bytes * Byte.SIZE) == 0;
        return (clean ? requireNonNull(bitmap.rebased(length, scope)) : bitmap.copy(length, scope)).slice(0, bytes);
    }
}
