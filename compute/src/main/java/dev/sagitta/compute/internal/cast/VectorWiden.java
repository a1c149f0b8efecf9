package dev.sagitta.compute.internal.cast;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.loop.Species;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;
import java.nio.ByteOrder;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/// Widens in the kind of number that it was given, and then turns integers into floats if it must.
final class VectorWiden implements NumberLoop {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final int FROM_WIDTH = SPEC.from().width();
    private static final int TO_WIDTH = SPEC.to().width();
    private static final Lane WIDE_LANE = SPEC.from().isFloat() ? SPEC.to() : Lane.signed(TO_WIDTH);
    private static final VectorSpecies<Object> WIDE = Species.of(WIDE_LANE);
    private static final VectorSpecies<Object> FROM = Species.feeding(SPEC.from(), WIDE);
    private static final VectorOperators.Conversion<Object, Object> WIDEN = Species.widening(SPEC.from(), WIDE_LANE);
    private static final VectorOperators.Conversion<Object, Object> TO_FLOAT = Species.widening(WIDE_LANE, SPEC.to());
    private static final boolean BECOMES_FLOAT =
            SPEC.to().isFloat() && !SPEC.from().isFloat();
    private static final long FACTOR = SPEC.factor();
    // What passes here, as signed numbers of the wide lane. The twin takes over at anything else.
    private static final long LEAST = BECOMES_FLOAT
            ? SPEC.from().isUnsigned() ? 0 : -SPEC.quickMagnitude()
            : Math.max(SPEC.least(), Spec.least(WIDE_LANE));
    private static final long GREATEST =
            BECOMES_FLOAT ? SPEC.quickMagnitude() : Math.min(SPEC.greatest(), Spec.greatest(WIDE_LANE));
    private static final boolean CHECKS = BECOMES_FLOAT ? !SPEC.allWithin(LEAST, GREATEST) : SPEC.canFail();
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final NumberLoop TWIN = NumberCasts.scalarTwin(SPEC);

    @Override
    public long run(Buffer values, Buffer out, Bitmap valid, long from, long to) {
        long row = from;
        for (long last = to - FROM.length(); row <= last; row += WIDE.length()) {
            Vector<Object> loaded =
                    FROM.fromMemorySegment(Buffer.ALL, values.at(row * FROM_WIDTH, FROM.vectorByteSize()), ORDER);
            Vector<Object> wide = FROM_WIDTH == TO_WIDTH ? loaded : loaded.convertShape(WIDEN, WIDE, 0);
            if (CHECKS
                    && wide.compare(VectorOperators.LT, LEAST)
                            .or(wide.compare(VectorOperators.GT, GREATEST))
                            .anyTrue()) {
                break;
            }
            Vector<Object> scaled = FACTOR == 1 ? wide : wide.lanewise(VectorOperators.MUL, FACTOR);
            if (BECOMES_FLOAT && TO_WIDTH == Double.BYTES) {
                scaled.lanewise(VectorOperators.ADD, Double.doubleToRawLongBits(Species.INTEGER_BIAS))
                        .reinterpretAsDoubles()
                        .sub(Species.INTEGER_BIAS)
                        .intoMemorySegment(Buffer.ALL, out.at(row * TO_WIDTH, WIDE.vectorByteSize()), ORDER);
            } else {
                (BECOMES_FLOAT ? scaled.convert(TO_FLOAT, 0) : scaled)
                        .intoMemorySegment(Buffer.ALL, out.at(row * TO_WIDTH, WIDE.vectorByteSize()), ORDER);
            }
        }
        return TWIN.run(values, out, valid, row, to);
    }
}
