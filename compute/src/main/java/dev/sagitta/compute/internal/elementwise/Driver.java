package dev.sagitta.compute.internal.elementwise;

import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Runs an [ElementFunction]. It owns nulls, slices, constants, chunks, encodings, allocation and threads.
public final class Driver {
    private final List<Operand> operands;
    private final Kernel kernel;
    private final Scope scope;

    private Driver(List<Operand> operands, Kernel kernel, Scope scope) {
        this.operands = operands;
        this.kernel = kernel;
        this.scope = scope;
    }

    /// The result in chunks that `scope` holds. At least one argument is a column.
    public static Chunks run(ElementFunction function, List<@Nullable Object> arguments, Scope scope) {
        List<Operand> operands = Operand.of(function, arguments, scope);
        List<ElementFunction.Argument> signature = new ArrayList<>(operands.size());
        List<Chunks> columns = new ArrayList<>(operands.size());
        for (Operand operand : operands) {
            signature.add(operand.argument());
            if (!operand.constant()) {
                columns.add(operand.chunks());
                if (operand.chunks().length() != columns.getFirst().length()) {
                    throw Failures.differentLengths(
                            columns.getFirst().length(), operand.chunks().length());
                }
            }
        }
        Driver driver = new Driver(operands, function.kernel(signature), scope);
        for (Operand operand : operands) {
            if (operand.constant() && operand.chunks().get(0).nullCount() > 0) {
                return Chunks.of(Gather.nulls(
                        driver.kernel.resultType(), columns.getFirst().length(), scope));
            }
        }
        return columns.size() == 1 && Decoding.isEncoded(columns.getFirst().type())
                ? driver.onEntries(columns.getFirst())
                : driver.onRows(Chunks.align(columns));
    }

    /// Computes once for each entry of a dictionary or each run, then spreads the results over the rows.
    @SuppressWarnings("ReferenceEquality")
    private Chunks onEntries(Chunks column) {
        List<ArrayData> results = new ArrayList<>(column.count());
        ArrayData lastEntries = null;
        ArrayData lastResult = null;
        try {
            for (ArrayData chunk : column.arrays()) {
                ArrayData entries = Decoding.entries(chunk);
                if (entries.length() > column.length()) {
                    return onRows(Chunks.align(List.of(column)));
                }
                if (lastResult == null || entries != lastEntries) {
                    lastResult = onRows(List.of(List.of(entries))).get(0);
                    lastEntries = entries;
                }
                results.add(Decoding.spread(chunk, lastResult, scope));
            }
        } catch (ValueException _) {
            // The entry that failed may be one that no row uses. The rows decide, and name the place.
            return onRows(Chunks.align(List.of(column)));
        }
        return new Chunks(kernel.resultType(), results);
    }

    /// Each segment has one slice, of one length, of every operand that is not a constant.
    private Chunks onRows(List<List<ArrayData>> segments) {
        List<List<ArrayData>> inputs = new ArrayList<>(segments.size());
        List<ArrayData> outputs = new ArrayList<>(segments.size());
        for (List<ArrayData> segment : segments) {
            inputs.add(decodedInputs(segment));
            outputs.add(allocate(inputs.getLast(), segment.getFirst().length()));
        }
        Chunks result = new Chunks(kernel.resultType(), outputs);
        Pieces.of(outputs, Pieces.rowsOf(operands.getFirst().argument().type())).forEach(piece -> {
            int chunk = piece.chunk();
            kernel.loop().accept(work(inputs.get(chunk), outputs.get(chunk), piece, result.start(chunk)));
        });
        return result;
    }

    private List<ArrayData> decodedInputs(List<ArrayData> segment) {
        Iterator<ArrayData> columns = segment.iterator();
        List<ArrayData> inputs = new ArrayList<>(operands.size());
        for (Operand operand : operands) {
            inputs.add(operand.constant() ? operand.chunks().get(0) : Decoding.decode(columns.next(), scope));
        }
        return inputs;
    }

    /// The result with its validity, and room for its values.
    private ArrayData allocate(List<ArrayData> inputs, long length) {
        Bitmap valid = Bitmap.ALL_SET;
        for (int i = 0; i < inputs.size(); i++) {
            if (!operands.get(i).constant()) {
                valid = valid.and(inputs.get(i).valid(), length, scope);
            }
        }
        Layout layout = Layout.of(kernel.resultType());
        Buffer values =
                layout.kind() == Layout.Kind.BITS ? scope.allocateBits(length) : scope.allocate(length, layout.width());
        return ArrayData.of(kernel.resultType(), length, valid.rebased(length, scope), values);
    }

    private Work work(List<ArrayData> inputs, ArrayData output, Pieces.Piece piece, long chunkStart) {
        List<ArrayData> slices = new ArrayList<>(inputs.size());
        for (int i = 0; i < inputs.size(); i++) {
            slices.add(
                    operands.get(i).constant() ? inputs.get(i) : inputs.get(i).slice(piece.from(), piece.length()));
        }
        int width = output.layout().width();
        Buffer out = output.layout().kind() == Layout.Kind.BITS
                ? output.buffer(0).slice(piece.from() / Byte.SIZE, Math.ceilDiv(piece.length(), Long.SIZE) * Long.BYTES)
                : output.buffer(0).slice(piece.from() * width, piece.length() * width);
        return new Work(slices, piece.length(), output.valid().from(piece.from()), out, chunkStart + piece.from());
    }
}
