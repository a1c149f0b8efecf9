package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Ranges;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.FixedSizeListType;
import dev.sagitta.type.ListType;
import dev.sagitta.type.MapType;
import dev.sagitta.type.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Casts among lists of all layouts and maps, and casts their elements.
record ListCast(DataType to, Layout layout, FieldCast elements) implements Cast {

    static boolean isList(DataType type) {
        return type instanceof ListType || type instanceof FixedSizeListType || type instanceof MapType;
    }

    static ListCast between(DataType from, DataType to, boolean safe) {
        boolean entries = from instanceof MapType || to instanceof MapType;
        DataType element = from.children().getFirst().type();
        return new ListCast(
                to, Layout.of(to), FieldCast.of(element, to.children().getFirst(), entries, safe));
    }

    @Override
    public ArrayData apply(ArrayData input, long firstRow, Scope scope) {
        if (input.length() == 0) {
            return ArrayData.empty(to);
        }
        try (Scope attempt = Scope.open()) {
            return scope.hold(convert(input, firstRow, attempt));
        } catch (ValueException _) {
            // The element that failed may belong to no row, or to a null one.
            ArrayData packed = packed(input, scope);
            try {
                return convert(packed, firstRow, scope);
            } catch (ValueException e) {
                throw located(e, packed, firstRow);
            }
        }
    }

    private ArrayData convert(ArrayData input, long firstRow, Scope scope) {
        long length = input.length();
        Buffer validity = input.valid().rebased(length, scope);
        boolean views = input.layout().kind() == Layout.Kind.LIST_VIEW;
        boolean sameKind = input.layout().kind() == layout.kind();
        if (views && sameKind && !isSparse(input)) {
            return viewsOfViews(input, validity, scope);
        }
        if (views || (sameKind && layout.kind() == Layout.Kind.FIXED_LIST && !layout.equals(input.layout()))) {
            return convert(packed(input, scope), firstRow, scope);
        }
        ArrayData used = input.child(0).slice(input.start(0), input.start(length) - input.start(0));
        if (layout.kind() == Layout.Kind.FIXED_LIST) {
            return ArrayData.of(to, length, validity, List.of(), List.of(inFixedPlaces(input, used, firstRow, scope)));
        }
        Buffer offsets = Offsets.of(input, layout, scope);
        List<Buffer> buffers = layout.kind() == Layout.Kind.LIST ? List.of(offsets) : asViews(offsets, length, scope);
        return ArrayData.of(to, length, validity, buffers, List.of(elements.apply(used, Bitmap.ALL_SET, 0, scope)));
    }

    private ArrayData viewsOfViews(ArrayData input, @Nullable Buffer validity, Scope scope) {
        layout.checkOffset(input.child(0).length());
        int width = input.layout().width();
        return ArrayData.of(
                to,
                input.length(),
                validity,
                List.of(
                        Offsets.withWidth(input.rows(0), width, layout.width(), scope),
                        Offsets.withWidth(input.rows(1), width, layout.width(), scope)),
                List.of(elements.apply(input.child(0), Bitmap.ALL_SET, 0, scope)));
    }

    private List<Buffer> asViews(Buffer offsets, long length, Scope scope) {
        int width = layout.width();
        Buffer sizes = scope.allocate(length, width);
        Pieces.of(length).forEach(piece -> {
            for (long row = piece.from(), end = piece.to(); row < end; row++) {
                sizes.set(row, width, offsets.getSigned(row + 1, width) - offsets.getSigned(row, width));
            }
        });
        return List.of(offsets.slice(0, length * width), sizes);
    }

    /// The cast elements, with nulls to fill the room of null rows that have none.
    private ArrayData inFixedPlaces(ArrayData input, ArrayData used, long firstRow, Scope scope) {
        int size = layout.width();
        boolean fixed = input.layout().kind() == Layout.Kind.FIXED_LIST;
        boolean even = fixed || Sizes.require(input, size, "elements", to, firstRow);
        ArrayData cast = elements.apply(used, Bitmap.ALL_SET, 0, scope);
        if (even) {
            return cast;
        }
        try (Ranges ranges = new Ranges()) {
            for (long row = 0; row < input.length(); row++) {
                ranges.add(input.isValid(row) ? 0 : Ranges.NULLS, input.start(row) - input.start(0), size);
            }
            return Gather.copy(cast.type(), List.of(cast), ranges, scope);
        }
    }

    /// Whether views reach only a small part of their elements, as those of a short slice do.
    private static boolean isSparse(ArrayData views) {
        long needed = views.child(0).length() / 2;
        for (long row = 0; row < views.length() && needed > 0; row++) {
            needed -= views.size(row);
        }
        return needed > 0;
    }

    /// The same rows as a large list that holds the elements of the valid ones, in order, and no others.
    private static ArrayData packed(ArrayData input, Scope scope) {
        long length = input.length();
        ArrayData child = input.child(0);
        Buffer offsets = scope.allocate(length + 1, Long.BYTES);
        try (Ranges ranges = new Ranges()) {
            offsets.setLong(0, 0);
            for (long row = 0; row < length; row++) {
                ranges.add(0, input.start(row), input.isValid(row) ? input.size(row) : 0);
                offsets.setLong(row + 1, ranges.rows());
            }
            ArrayData kept = ranges.count() == 1
                    ? child.slice(ranges.from(0), ranges.rows())
                    : Gather.copy(child.type(), List.of(child), ranges, scope);
            Buffer validity = input.valid().rebased(length, scope);
            return ArrayData.of(Types.largeList(child.type()), length, validity, List.of(offsets), List.of(kept));
        }
    }

    /// Halves the rows until one is left that fails, as an element knows only its place among all elements.
    private SagittaException located(ValueException whole, ArrayData packed, long firstRow) {
        long from = 0;
        for (long count = packed.length(); count > 1; ) {
            long half = count / 2;
            boolean inFirst = failure(packed.slice(from, half)) != null;
            from += inFirst ? 0 : half;
            count = inFirst ? half : count - half;
        }
        if (layout.kind() == Layout.Kind.FIXED_LIST) {
            Sizes.require(packed.slice(from, 1), layout.width(), "elements", to, firstRow + from);
        }
        ValueException own = failure(packed.slice(from, 1));
        if (own == null) {
            return whole;
        }
        // What the elements' cast calls a row is a place in this one list.
        return new ValueException(own.getMessage().replaceFirst("(^|, )row (\\d+):", "$1element $2:"))
                .at("row " + (firstRow + from));
    }

    private @Nullable ValueException failure(ArrayData rows) {
        try (Scope scratch = Scope.open()) {
            convert(rows, 0, scratch);
            return null;
        } catch (ValueException e) {
            return e;
        }
    }
}
