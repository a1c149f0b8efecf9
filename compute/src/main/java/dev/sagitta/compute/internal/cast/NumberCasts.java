package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.cast.NumberLoop.Spec;
import dev.sagitta.compute.internal.compare.Comparison;
import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Strides;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.lang.invoke.MethodHandles;
import java.util.List;

/// Casts among booleans, integers and floats.
final class NumberCasts {
    private static final Shape<Spec, NumberLoop> SCALAR =
            new Shape<>(MethodHandles.lookup(), "ScalarNumbers", NumberLoop.class);
    private static final Shape<Spec, NumberLoop> WIDEN =
            new Shape<>(MethodHandles.lookup(), "VectorWiden", NumberLoop.class);
    private static final Shape<Spec, NumberLoop> NARROW =
            new Shape<>(MethodHandles.lookup(), "VectorNarrow", NumberLoop.class);
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long BIT_OF_EACH_BYTE = 0x8040201008040201L;

    private NumberCasts() {}

    static Cast between(DataType from, DataType to, boolean safe) {
        return of(Spec.of(Lanes.of(from), Lanes.of(to), safe), to, inexact(to));
    }

    static String inexact(DataType to) {
        return "cannot be converted to " + to + " exactly";
    }

    static Cast of(Spec spec, DataType to, String fault) {
        if (spec.keepsBytes()) {
            return spec.canFail() ? Cast.checking(kernel(spec, to, fault)) : Cast.retyping(to);
        }
        return new ByKernel(kernel(spec, to, fault));
    }

    /// `fault` is the words that follow a refused value in the message.
    static Kernel kernel(Spec spec, DataType to, String fault) {
        NumberLoop loop = shapeOf(spec).of(spec);
        return new Kernel(to, work -> {
            Buffer values = work.values(0);
            long row = Strides.firstFailure(
                    loop, work.length(), (start, end) -> loop.run(values, work.out(), work.valid(), start, end));
            if (row != BinaryLoop.DONE) {
                throw work.failure(row, work.valueAt(0, row) + " " + fault);
            }
        });
    }

    /// Booleans as bytes that are 1 or 0.
    static Kernel fromBits() {
        return new Kernel(Types.int8(), work -> {
            Bitmap bits = work.input(0).bits();
            Buffer out = work.out();
            long row = 0;
            for (; row + Long.SIZE <= work.length(); row += Long.SIZE) {
                long word = bits.word(row);
                for (int bit = 0; bit < Long.SIZE; bit += Byte.SIZE) {
                    long spread = (((word >>> bit) & 0xFF) * EACH_BYTE) & BIT_OF_EACH_BYTE;
                    out.setLongAt(row + bit, ((spread + 0x7F * EACH_BYTE) >>> 7) & EACH_BYTE);
                }
            }
            for (; row < work.length(); row++) {
                out.setByte(row, (byte) bits.bit(row));
            }
        });
    }

    /// Whether each number is not zero.
    static Kernel toBits(DataType from) {
        Kernel differs = Comparison.NOT_EQUAL.kernel(
                List.of(new ElementFunction.Argument(from, false), new ElementFunction.Argument(from, true)));
        return new Kernel(Types.bool(), work -> {
            try (Scope scratch = Scope.open()) {
                Buffer zero = scratch.allocate(Layout.of(from).width()).zeroed();
                differs.fill(work.with(List.of(work.input(0), ArrayData.of(from, 1, null, zero))));
            }
        });
    }

    static NumberLoop scalarTwin(Spec spec) {
        return SCALAR.of(spec);
    }

    private static Shape<Spec, NumberLoop> shapeOf(Spec spec) {
        Lane from = spec.from();
        Lane to = spec.to();
        if (spec.divisor() > 1 || !Lanes.useVectors(from) || !Lanes.useVectors(to)) {
            return SCALAR;
        }
        if (from.isFloat() && !to.isFloat()) {
            return from.width() == Double.BYTES ? NARROW : SCALAR;
        }
        if (to.width() >= from.width()) {
            // A factor that wraps could be too large for its lane.
            return spec.factor() == 1 || to.width() == Long.BYTES ? WIDEN : SCALAR;
        }
        return spec.factor() == 1 && from.isFloat() == to.isFloat() ? NARROW : SCALAR;
    }
}
