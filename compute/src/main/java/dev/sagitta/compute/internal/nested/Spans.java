package dev.sagitta.compute.internal.nested;

import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.FixedSizeListType;
import dev.sagitta.type.ListType;
import dev.sagitta.type.MapType;
import dev.sagitta.type.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Where each list of any layout starts among its elements, and how many it has: none if it is null.
///
/// @param starts 64-bit, as are the sizes
record Spans(ArrayData elements, long length, Buffer starts, Buffer sizes) {
    static final String ACCEPTED = "lists or maps";

    static Field elementOf(DataType type) {
        if (type instanceof ListType || type instanceof FixedSizeListType || type instanceof MapType) {
            return type.children().getFirst();
        }
        throw Failures.wrongTypes(List.of(type), ACCEPTED);
    }

    static Spans of(ArrayData lists, Scope scope) {
        long length = lists.length();
        Buffer starts = scope.allocate(length, Long.BYTES);
        Buffer sizes = scope.allocate(length, Long.BYTES);
        int width = lists.layout().width();
        if (lists.layout().kind() == Layout.Kind.FIXED_LIST) {
            for (long row = 0, first = lists.start(0); row < length; row++) {
                starts.setLong(row, first + row * width);
                sizes.setLong(row, width);
            }
        } else if (length > 0) {
            boolean views = lists.layout().kind() == Layout.Kind.LIST_VIEW;
            widen(
                    lists.rows(0),
                    views ? lists.rows(1) : lists.rows(0).from(width),
                    views ? 0 : -1,
                    width,
                    starts,
                    sizes);
        }
        for (long first = 0; first < length; first += Long.SIZE) {
            for (long nulls = ~lists.valid().word(first) & Bitmap.lowBits(length - first);
                    nulls != 0;
                    nulls &= nulls - 1) {
                sizes.setLong(first + Long.numberOfTrailingZeros(nulls), 0);
            }
        }
        return new Spans(lists.child(0), length, starts, sizes);
    }

    long total() {
        long total = 0;
        for (long row = 0; row < length; row++) {
            total += sizes.getLong(row);
        }
        return total;
    }

    /// For each list in turn, as many 64-bit numbers as it has elements: from its start, `step` apart.
    ArrayData positions(long step, Scope scope) {
        long total = total();
        // Short lists write four numbers whatever their size, which spares a branch that no processor can predict.
        Buffer out = scope.allocate(total + 4, Long.BYTES);
        for (long row = 0, at = 0; row < length; row++) {
            long start = starts.getLong(row);
            long size = sizes.getLong(row);
            out.setLong(at, start);
            out.setLong(at + 1, start + step);
            out.setLong(at + 2, start + 2 * step);
            out.setLong(at + 3, start + 3 * step);
            for (long element = 4; element < size; element++) {
                out.setLong(at + element, start + element * step);
            }
            at += size;
        }
        return ArrayData.of(Types.int64(), total, null, out.slice(0, total * Long.BYTES));
    }

    /// Lists of `type` with these sizes over `values`, which holds their elements one after another.
    ArrayData lists(DataType type, @Nullable Buffer validity, ArrayData values, Scope scope) {
        Layout layout = Layout.of(type);
        layout.checkOffset(values.length());
        int width = layout.width();
        Buffer offsets = scope.allocate(length + 1, width);
        offsets.set(0, width, 0);
        for (long row = 0, end = 0; row < length; row++) {
            end += sizes.getLong(row);
            offsets.set(row + 1, width, end);
        }
        if (layout.kind() == Layout.Kind.LIST) {
            return ArrayData.of(type, length, validity, List.of(offsets), List.of(values));
        }
        Buffer counts = scope.allocate(length, width);
        for (long row = 0; row < length; row++) {
            counts.set(row, width, sizes.getLong(row));
        }
        return ArrayData.of(type, length, validity, List.of(offsets, counts), List.of(values));
    }

    /// `endBits` is all ones if `seconds` holds ends, and zero if it holds sizes.
    private static void widen(Buffer firsts, Buffer seconds, long endBits, int width, Buffer starts, Buffer sizes) {
        for (long row = 0; row < starts.size() / Long.BYTES; row++) {
            long start = firsts.getSigned(row, width);
            starts.setLong(row, start);
            sizes.setLong(row, seconds.getSigned(row, width) - (start & endBits));
        }
    }
}
