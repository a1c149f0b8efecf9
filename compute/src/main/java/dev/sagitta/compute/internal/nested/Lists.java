package dev.sagitta.compute.internal.nested;

import dev.sagitta.compute.internal.arithmetic.Lanewise;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.FixedSizeListType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.ListType;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/// Reaches into lists of every layout.
final class Lists {
    static final String INDEXED = Spans.ACCEPTED + ", then integers";

    private Lists() {}

    static Kernel lengths(List<ElementFunction.Argument> arguments) {
        DataType type = arguments.getFirst().type();
        Spans.elementOf(type);
        Layout layout = Layout.of(type);
        if (layout.kind() == Layout.Kind.FIXED_LIST) {
            return new Kernel(Types.int32(), work -> {
                for (long row = 0; row < work.length(); row++) {
                    work.out().setInt(row, layout.width());
                }
            });
        }
        IntType counts = new IntType(layout.width() * Byte.SIZE, true);
        if (layout.kind() == Layout.Kind.LIST_VIEW) {
            return Kernel.sharing(
                    counts,
                    work -> ArrayData.of(
                            counts,
                            work.length(),
                            work.validity(),
                            work.input(0).rows(1)));
        }
        return Lanewise.SUBTRACT
                .kernel(counts, Collections.nCopies(2, new ElementFunction.Argument(counts, false)))
                .preparedBy(work -> {
                    ArrayData offsets = ArrayData.of(counts, work.length() + 1, null, work.values(0));
                    return work.with(List.of(offsets.slice(1, work.length()), offsets.slice(0, work.length())));
                });
    }

    static Kernel element(List<ElementFunction.Argument> arguments) {
        DataType element = Spans.elementOf(arguments.get(0).type()).type();
        if (!(arguments.get(1).type() instanceof IntType type)) {
            throw Failures.wrongTypes(ElementFunction.Argument.types(arguments), INDEXED);
        }
        Lane lane = Lane.of(type);
        return Kernel.building(element, work -> {
            Spans spans = Spans.of(work.spread(0, work.scope()), work.scope());
            Buffer indices = work.values(1);
            long indexRows = work.isConstant(1) ? 0 : -1;
            for (long row = 0; row < work.length(); row++) {
                long index = lane.read(indices, row & indexRows);
                long size = spans.sizes().getLong(row);
                if ((Signs.bit(~Signs.below(index, size)) & work.valid().bit(row)) != 0) {
                    throw work.failure(
                            row, "the index " + work.valueAt(1, row) + " is outside the " + size + " elements");
                }
                spans.starts().setLong(row, spans.starts().getLong(row) + index);
            }
            return Selecting.take(
                    spans.elements(),
                    ArrayData.of(Types.int64(), work.length(), work.validity(), spans.starts()),
                    work.scope());
        });
    }

    static Chunks flatten(Chunks given, boolean recursive, Scope scope) {
        Chunks lists = Decoding.decode(given, scope);
        DataType type = Spans.elementOf(lists.type()).type();
        List<ArrayData> parts = new ArrayList<>();
        for (ArrayData chunk : lists.arrays()) {
            if (chunk.length() > 0 && isUnbroken(chunk)) {
                parts.add(chunk.child(0).slice(chunk.start(0), chunk.start(chunk.length()) - chunk.start(0)));
            } else {
                parts.addAll(byPiece(
                        Chunks.of(chunk),
                        scope,
                        (spans, _, scratch) -> Selecting.take(spans.elements(), spans.positions(1, scratch), scratch)));
            }
        }
        Chunks elements = new Chunks(type, parts);
        return recursive && (type instanceof ListType || type instanceof FixedSizeListType)
                ? flatten(elements, true, scope)
                : elements;
    }

    static Chunks parents(Chunks given, Scope scope) {
        Chunks lists = Decoding.decode(given, scope);
        Spans.elementOf(lists.type());
        return new Chunks(Types.int64(), byPiece(lists, scope, (spans, firstRow, scratch) -> {
            for (long row = 0; row < spans.length(); row++) {
                spans.starts().setLong(row, firstRow + row);
            }
            return spans.positions(0, scratch);
        }));
    }

    /// Whether the elements of the valid lists follow one another, with nothing under a null between them.
    private static boolean isUnbroken(ArrayData lists) {
        if (lists.layout().kind() == Layout.Kind.LIST_VIEW) {
            return false;
        }
        for (long first = 0; lists.nullCount() > 0 && first < lists.length(); first += Long.SIZE) {
            for (long nulls = ~lists.valid().word(first) & Bitmap.lowBits(lists.length() - first);
                    nulls != 0;
                    nulls &= nulls - 1) {
                if (lists.size(first + Long.numberOfTrailingZeros(nulls)) != 0) {
                    return false;
                }
            }
        }
        return true;
    }

    private static List<ArrayData> byPiece(Chunks lists, Scope scope, Step step) {
        return Pieces.of(lists.arrays(), Pieces.ROWS).map(piece -> {
            try (Scope scratch = Scope.open()) {
                Spans spans = Spans.of(lists.get(piece.chunk()).slice(piece.from(), piece.length()), scratch);
                return scope.hold(step.apply(spans, lists.start(piece.chunk()) + piece.from(), scratch));
            }
        });
    }

    @FunctionalInterface
    private interface Step {
        ArrayData apply(Spans spans, long firstRow, Scope scratch);
    }
}
