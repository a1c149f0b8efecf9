package dev.sagitta.compute.internal.compare;

import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.run.Bits;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.Types;
import java.util.function.BiFunction;

/// Tests for nulls, in a column of any type.
public final class NullTests {
    public static final ElementFunction IS_VALID =
            _ -> onValidity((bits, valid) -> bits.booleans(valid, Bitmap.ALL_SET));
    static final ElementFunction TRUE_UNLESS_NULL =
            _ -> onValidity((bits, valid) -> bits.booleans(Bitmap.ALL_SET, valid));

    private NullTests() {}

    static ElementFunction isNull(boolean nanIsNull) {
        return arguments -> {
            if (!(nanIsNull && arguments.getFirst().type() instanceof FloatType)) {
                return onValidity((bits, valid) -> bits.booleans(bits.not(valid), Bitmap.ALL_SET));
            }
            return new Kernel(Types.bool(), work -> {
                        Bits bits = new Bits(work.length(), work.scope());
                        Bitmap nan = FloatTest.IS_NAN.rows(work.input(0), bits);
                        bits.write(bits.combine((a, b) -> a | ~b, nan, bits.valid(work.input(0))), work.out());
                        bits.write(Bitmap.ALL_SET, work.outValid());
                    })
                    .withOwnNulls();
        };
    }

    private static Kernel onValidity(BiFunction<Bits, Bitmap, ArrayData> result) {
        return Kernel.sharing(Types.bool(), work -> {
                    Bits bits = new Bits(work.length(), work.scope());
                    return result.apply(bits, bits.valid(work.input(0)));
                })
                .withOwnNulls();
    }
}
