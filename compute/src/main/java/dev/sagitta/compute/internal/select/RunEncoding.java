package dev.sagitta.compute.internal.select;

import dev.sagitta.compute.internal.compare.BytesOrder;
import dev.sagitta.compute.internal.compare.Comparison;
import dev.sagitta.compute.internal.elementwise.Driver;
import dev.sagitta.compute.internal.run.Bits;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.BitWriter;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Equality;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Runs;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.RunEndType;
import dev.sagitta.type.Types;
import java.util.List;

/// Stores each run of equal neighbours once. Floats are equal if their bits are, so nothing is lost.
public final class RunEncoding {
    private RunEncoding() {}

    public static ArrayData encode(ArrayData given, IntType runEnds, Scope scope) {
        try (Scope scratch = Scope.open()) {
            ArrayData values = Decoding.decode(given, scratch);
            RunEndType type = Types.runEndEncoded(runEnds, values.type());
            long length = values.length();
            Runs.checkLength(type, length);
            if (length == 0) {
                return ArrayData.empty(type);
            }
            BitWriter lastOfRun = new BitWriter(scratch.allocateBits(length));
            lastOfRun.append(changes(values, new Bits(length - 1, scratch)), 0, length - 1);
            lastOfRun.append(1, 1);
            Mask mask = new Mask(ArrayData.of(Types.bool(), length, null, lastOfRun.finish()), scratch);
            Buffer lastRows = mask.positions(scratch);
            int width = runEnds.bits() / Byte.SIZE;
            Buffer ends = scope.allocate(mask.length(), width);
            Pieces.of(mask.length()).forEach(piece -> {
                for (long run = piece.from(); run < piece.to(); run++) {
                    ends.set(run, width, lastRows.getLong(run) + 1);
                }
            });
            List<ArrayData> children =
                    List.of(ArrayData.of(runEnds, mask.length(), null, ends), scope.hold(mask.apply(values, scratch)));
            return ArrayData.of(type, length, null, List.of(), children);
        }
    }

    /// The rows that differ from the next one.
    private static Bitmap changes(ArrayData values, Bits bits) {
        Layout layout = values.layout();
        boolean inLanes = Lanes.find(values.type()) != null;
        ArrayData comparable = inLanes
                ? values.withType(new IntType(layout.width() * Byte.SIZE, true))
                : layout.kind() == Layout.Kind.FIXED && !values.hasDictionary()
                        ? values.withType(Types.fixedSizeBinary(layout.width()))
                        : values;
        if (bits.length() == 0
                || !(inLanes || values.type() instanceof BooleanType || BytesOrder.appliesTo(comparable.type()))) {
            return bits.where(row -> !Equality.sameRow(values, row, values, row + 1));
        }
        ArrayData these = comparable.slice(0, bits.length());
        ArrayData next = comparable.slice(1, bits.length());
        ArrayData differs = Driver.run(Comparison.NOT_EQUAL, List.of(Chunks.of(these), Chunks.of(next)), bits.scope())
                .combine(bits.scope());
        return bits.or(bits.holding(true, differs), bits.combine((a, b) -> a ^ b, these.valid(), next.valid()));
    }
}
