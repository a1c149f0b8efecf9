package dev.sagitta.compute.internal.run;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Species;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimestampType;
import org.jspecify.annotations.Nullable;

/// Which types are stored as plain numbers.
public final class Lanes {
    private Lanes() {}

    /// The lane of a type whose values are ordered as one number of up to 64 bits, or else null.
    public static @Nullable Lane find(DataType type) {
        return switch (type) {
            case IntType integer -> Lane.of(integer);
            case FloatType(int bits) -> new Lane(Lane.Kind.FLOAT, bits / Byte.SIZE);
            case DecimalType decimal when decimal.bits() <= Long.SIZE -> Lane.signed(decimal.bits() / Byte.SIZE);
            case DateType _, TimeType _, TimestampType _, DurationType _ ->
                Lane.signed(Layout.of(type).width());
            default -> null;
        };
    }

    public static Lane of(DataType type) {
        return requireNonNull(find(type));
    }

    /// The block in which to copy byte strings of this mean length, so that few are longer.
    public static int blockFor(long meanSize) {
        return meanSize < 12 ? 16 : meanSize < 22 ? 32 : 64;
    }

    /// Whether the Vector API is on and has this lane, which it does not for half-precision floats.
    public static boolean useVectors(Lane lane) {
        return !(lane.isFloat() && lane.width() == Short.BYTES)
                && ExecutionContext.current().simd();
    }

    /// Whether to use loops that turn bits into masks or back. With 128-bit vectors those are emulated, 30 times
    /// slower than a scalar loop.
    public static boolean useMasks(Lane lane) {
        return useVectors(lane) && Species.bits() >= 256;
    }
}
