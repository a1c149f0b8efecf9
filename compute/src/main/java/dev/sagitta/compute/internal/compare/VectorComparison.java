package dev.sagitta.compute.internal.compare;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.loop.Species;
import dev.sagitta.core.internal.memory.Buffer;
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
    // The rows whose answers are stored together: one vector's, or enough to fill a byte.
    private static final int GROUP = Math.min(Math.max(LANES, Byte.SIZE), Long.SIZE);

    private static final int BLOCK = GROUP * WIDTH;
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final BinaryLoop TWIN = Comparison.scalarTwin(SPEC);

    /// Stores each mask as it comes. Gathering masks into words takes so many instructions that fewer loads are in
    /// flight, which costs a third of the speed of memory.
    @Override
    public long run(Buffer left, Buffer right, Buffer out, Bitmap valid, long from, long to) {
        Vector<Object> leftValue = SPEC.leftConstant()
                ? SPECIES.vectorType().cast(Species.broadcast(SPEC.lane(), left))
                : SPECIES.broadcast(0);
        Vector<Object> rightValue = SPEC.rightConstant()
                ? SPECIES.vectorType().cast(Species.broadcast(SPEC.lane(), right))
                : SPECIES.broadcast(0);
        long end = to - (to - from) % Long.SIZE;
        for (long group = from / GROUP; group < end / GROUP; group++) {
            long lefts = SPEC.leftConstant() ? 0 : left.at(group * BLOCK, BLOCK);
            long rights = SPEC.rightConstant() ? 0 : right.at(group * BLOCK, BLOCK);
            long bits = 0;
            for (int lane = 0; lane < GROUP; lane += LANES) {
                int at = lane * WIDTH;
                Vector<Object> a =
                        SPEC.leftConstant() ? leftValue : SPECIES.fromMemorySegment(Buffer.ALL, lefts + at, ORDER);
                Vector<Object> b =
                        SPEC.rightConstant() ? rightValue : SPECIES.fromMemorySegment(Buffer.ALL, rights + at, ORDER);
                bits |= a.compare(OPERATOR, b).toLong() << lane;
            }
            out.set(group, GROUP / Byte.SIZE, bits);
        }
        return TWIN.run(left, right, out, valid, end, to);
    }
}
