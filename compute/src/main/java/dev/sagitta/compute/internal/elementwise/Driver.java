package dev.sagitta.compute.internal.elementwise;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Nulls;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Runs an [ElementFunction]. It owns nulls, slices, constants, chunks, encodings, allocation and threads.
public final class Driver {
    private final Kernel kernel;
    private final List<Operand> operands;
    private final boolean decodes;
    private final Scope scope;

    /// `decodes` says whether dictionary and run-end arrays become plain ones before the kernel sees them.
    public Driver(Kernel kernel, List<Operand> operands, boolean decodes, Scope scope) {
        this.kernel = kernel;
        this.operands = operands;
        this.decodes = decodes;
        this.scope = scope;
    }

    /// The result in chunks that `scope` holds. If every argument is a constant, it has one row.
    public static Chunks run(ElementFunction function, List<@Nullable Object> arguments, Scope scope) {
        List<Operand> operands = Operand.of(function, arguments, scope);
        List<ElementFunction.Argument> signature = new ArrayList<>(operands.size());
        for (Operand operand : operands) {
            signature.add(operand.argument(function));
        }
        return new Driver(function.kernel(signature), operands, !function.takesEncoded(), scope).run();
    }

    public Chunks run() {
        List<Chunks> columns = new ArrayList<>(operands.size());
        boolean nullConstant = false;
        for (Operand operand : operands) {
            if (operand.constant()) {
                nullConstant |= Nulls.isNull(operand.chunks().get(0), 0);
            } else {
                columns.add(operand.chunks());
                if (operand.chunks().length() != columns.getFirst().length()) {
                    throw Failures.differentLengths(
                            columns.getFirst().length(), operand.chunks().length());
                }
            }
        }
        long length = columns.isEmpty() ? 1 : columns.getFirst().length();
        if (nullConstant && !kernel.hasOwnNulls()) {
            return Chunks.of(Gather.nulls(kernel.resultType(), length, scope));
        }
        if (columns.isEmpty()) {
            return Chunks.of(kernel.apply(inputs(List.of(), 0, 1, scope), 1, 0, scope));
        }
        Chunks encoded = decodes && columns.size() == 1 ? onEntries(columns.getFirst(), kernel.hasOwnNulls()) : null;
        return encoded == null
                ? onRows(Chunks.align(columns))
                : encoded.map(kernel.resultType(), chunk -> Decoding.spread(chunk, chunk.dictionary(), scope));
    }

    /// The result for one encoded column as dictionary arrays, computed once for each entry. Null if that cannot be.
    public @Nullable Chunks onEntries(Chunks column, boolean seesNulls) {
        try {
            return Entries.map(
                    column,
                    kernel.resultType(),
                    seesNulls,
                    entries -> onRows(Chunks.align(List.of(Chunks.of(entries)))).combine(scope),
                    scope);
        } catch (ValueException _) {
            // The entry that failed may be one that no row uses. The rows decide, and name the place.
            return null;
        }
    }

    /// Each segment has one slice, of one length, of every operand that is not a constant.
    private Chunks onRows(List<List<ArrayData>> segments) {
        List<ArrayData> firsts = new ArrayList<>(segments.size());
        for (List<ArrayData> segment : segments) {
            firsts.add(segment.getFirst());
        }
        Chunks places = new Chunks(Types.nulls(), firsts);
        int rows = Pieces.rowsOf(kernel.resultType());
        boolean encoded = false;
        for (Operand operand : operands) {
            rows = Math.min(
                    rows,
                    operand.constant() ? Pieces.rowsOf(operand.chunks().type()) : Pieces.rowsOf(operand.chunks()));
            encoded |= decodes && Decoding.isEncoded(operand.chunks().type());
        }
        Pieces pieces = Pieces.of(firsts, kernel.shares() && !encoded ? Integer.MAX_VALUE : rows);
        // The nulls of an encoded column are known only once a piece of it is decoded.
        return kernel.fills() && !encoded ? filled(segments, places, pieces) : built(segments, places, pieces);
    }

    private Chunks built(List<List<ArrayData>> segments, Chunks places, Pieces pieces) {
        return new Chunks(kernel.resultType(), pieces.map(piece -> {
            try (Scope scratch = Scope.open()) {
                List<ArrayData> inputs = inputs(segments.get(piece.chunk()), piece.from(), piece.length(), scratch);
                long firstRow = places.start(piece.chunk()) + piece.from();
                return scope.hold(kernel.apply(inputs, piece.length(), firstRow, scratch));
            }
        }));
    }

    private Chunks filled(List<List<ArrayData>> segments, Chunks places, Pieces pieces) {
        List<ArrayData> outputs = new ArrayList<>(segments.size());
        for (List<ArrayData> segment : segments) {
            long length = segment.getFirst().length();
            outputs.add(kernel.allocate(length, kernel.validRows(segment, length, scope), scope));
        }
        pieces.forEach(piece -> {
            ArrayData output = outputs.get(piece.chunk());
            int width = output.layout().width();
            try (Scope scratch = Scope.open()) {
                kernel.fill(new Work(
                        inputs(segments.get(piece.chunk()), piece.from(), piece.length(), scratch),
                        piece.length(),
                        kernel.hasOwnNulls() ? Bitmap.ALL_SET : output.valid().from(piece.from()),
                        places.start(piece.chunk()) + piece.from(),
                        output.layout().kind() == Layout.Kind.BITS
                                ? words(output.buffer(0), piece)
                                : output.buffer(0).slice(piece.from() * width, piece.length() * width),
                        kernel.hasOwnNulls() ? words(requireNonNull(output.validity()), piece) : Buffer.EMPTY,
                        scratch));
            }
        });
        outputs.replaceAll(kernel::finish);
        return new Chunks(kernel.resultType(), outputs);
    }

    private List<ArrayData> inputs(List<ArrayData> segment, long from, long length, Scope scratch) {
        Iterator<ArrayData> columns = segment.iterator();
        List<ArrayData> inputs = new ArrayList<>(operands.size());
        for (Operand operand : operands) {
            ArrayData input = operand.constant()
                    ? operand.chunks().get(0)
                    : columns.next().slice(from, length);
            inputs.add(decodes ? Decoding.decode(input, scratch) : input);
        }
        return inputs;
    }

    private static Buffer words(Buffer bits, Pieces.Piece piece) {
        return bits.slice(piece.from() / Byte.SIZE, Math.ceilDiv(piece.length(), Long.SIZE) * Long.BYTES);
    }
}
