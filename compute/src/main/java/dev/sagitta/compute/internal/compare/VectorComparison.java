package dev.sagitta.compute.internal.compare;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.loop.Species;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.nio.ByteOrder;
import java.util.Map;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

final class VectorComparison implements BinaryLoop {
    @SuppressWarnings("unchecked")
    private static final Spec<Comparison> SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);

    private static final VectorSpecies<Object> SPECIES = Species.of(SPEC.lane());
    private static final boolean UNSIGNED = SPEC.lane().isUnsigned();
    private static final VectorOperators.Comparison OPERATOR = requireNonNull(Map.of(
                    Comparison.EQUAL, VectorOperators.EQ,
                    Comparison.NOT_EQUAL, VectorOperators.NE,
                    Comparison.LESS, UNSIGNED ? VectorOperators.ULT : VectorOperators.LT,
                    Comparison.LESS_EQUAL, UNSIGNED ? VectorOperators.ULE : VectorOperators.LE,
                    Comparison.GREATER, UNSIGNED ? VectorOperators.UGT : VectorOperators.GT,
                    Comparison.GREATER_EQUAL, UNSIGNED ? VectorOperators.UGE : VectorOperators.GE)
            .get(SPEC.operation()));
    private static final int WIDTH = SPEC.lane().width();
    private static final int LANES = SPECIES.length();
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final BinaryLoop TWIN = Comparison.scalarTwin(SPEC);

    @Override
    public long run(Buffer left, Buffer right, Buffer out, Bitmap valid, long from, long to) {
        MemorySegment lefts = left.view();
        Vector<Object> leftValue =
                SPEC.leftConstant() ? SPECIES.vectorType().cast(Species.broadcast(SPEC.lane(), left)) : SPECIES.zero();
        MemorySegment rights = right.view();
        Vector<Object> rightValue = SPEC.rightConstant()
                ? SPECIES.vectorType().cast(Species.broadcast(SPEC.lane(), right))
                : SPECIES.zero();
        long first = from;
        for (long last = to - Long.SIZE; first <= last; first += Long.SIZE) {
            long word = 0;
            for (int bit = 0; bit < Long.SIZE; bit += LANES) {
                long at = (first + bit) * WIDTH;
                Vector<Object> a = SPEC.leftConstant() ? leftValue : SPECIES.fromMemorySegment(lefts, at, ORDER);
                Vector<Object> b = SPEC.rightConstant() ? rightValue : SPECIES.fromMemorySegment(rights, at, ORDER);
                word |= a.compare(OPERATOR, b).toLong() << bit;
            }
            out.setLong(first >>> 6, word);
        }
        return TWIN.run(left, right, out, valid, first, to);
    }
}
