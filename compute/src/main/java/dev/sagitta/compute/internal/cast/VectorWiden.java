package dev.sagitta.compute.internal.cast;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.loop.Species;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.nio.ByteOrder;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

final class VectorWiden implements WidenLoop {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final int FROM_WIDTH = SPEC.from().width();
    private static final int TO_WIDTH = SPEC.to().width();
    private static final VectorSpecies<Object> TO = Species.of(SPEC.to());
    private static final VectorSpecies<Object> FROM = Species.feeding(SPEC.from(), TO);
    private static final VectorOperators.Conversion<Object, Object> CONVERSION =
            Species.widening(SPEC.from(), SPEC.to());
    private static final boolean CAN_FAIL = SPEC.canFail();
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final WidenLoop TWIN = Widening.scalarTwin(SPEC);

    @Override
    public long run(Buffer values, Buffer out, Bitmap valid, long from, long to) {
        MemorySegment source = values.view();
        MemorySegment target = out.view();
        long row = from;
        for (long last = to - FROM.length(); row <= last; row += TO.length()) {
            Vector<Object> loaded = FROM.fromMemorySegment(source, row * FROM_WIDTH, ORDER);
            if (CAN_FAIL
                    && loaded.abs()
                            .compare(VectorOperators.UGT, 1L << SPEC.exactBits())
                            .anyTrue()) {
                break;
            }
            loaded.convertShape(CONVERSION, TO, 0).intoMemorySegment(target, row * TO_WIDTH, ORDER);
        }
        return TWIN.run(values, out, valid, row, to);
    }
}
