package dev.sagitta.compute.internal.time;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;
import java.nio.ByteOrder;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/// For results that are one 64-bit number.
final class VectorDifference implements DifferenceLoop {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final long FACTOR = SPEC.factor();
    private static final long LEAST = SPEC.least();
    private static final long GREATEST = SPEC.greatest();
    private static final boolean START_CONSTANT = SPEC.startConstant();
    private static final boolean END_CONSTANT = SPEC.endConstant();
    private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;
    private static final int BYTES = LONGS.vectorByteSize();
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final DifferenceLoop TWIN = Differences.SCALAR.of(SPEC);

    @Override
    public long run(Buffer start, Buffer end, Buffer out, Bitmap valid, long from, long to) {
        return TWIN.run(start, end, out, valid, subtract(start, end, out, from, to), to);
    }

    private static long subtract(Buffer start, Buffer end, Buffer out, long from, long to) {
        long row = from;
        for (long limit = to - LONGS.length(); row <= limit; row += LONGS.length()) {
            LongVector first = START_CONSTANT
                    ? LongVector.broadcast(LONGS, start.getLong(0))
                    : LongVector.fromMemorySegment(LONGS, Buffer.ALL, start.at(row * Long.BYTES, BYTES), ORDER);
            LongVector last = END_CONSTANT
                    ? LongVector.broadcast(LONGS, end.getLong(0))
                    : LongVector.fromMemorySegment(LONGS, Buffer.ALL, end.at(row * Long.BYTES, BYTES), ORDER);
            LongVector difference = last.sub(first);
            if (last.lanewise(VectorOperators.XOR, first)
                    .and(last.lanewise(VectorOperators.XOR, difference))
                    .compare(VectorOperators.LT, 0)
                    .or(difference.compare(VectorOperators.LT, LEAST))
                    .or(difference.compare(VectorOperators.GT, GREATEST))
                    .anyTrue()) {
                break;
            }
            (FACTOR == 1 ? difference : difference.mul(FACTOR))
                    .intoMemorySegment(Buffer.ALL, out.at(row * Long.BYTES, BYTES), ORDER);
        }
        return row;
    }
}
