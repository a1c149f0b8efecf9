package dev.sagitta.compute.internal.hash;

import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.type.DataType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.StructType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// How the values of a type become the words that a [KeyTable] compares.
///
/// @param words 1 for values of up to 8 bytes, or else 2
/// @param spans whether values are byte strings, of which the short ones fit the words and the others are kept aside
/// @param real the lane of floats, or null for other values
/// @param joinsZeros whether -0.0 and 0.0 are one key
public record KeyForm(int words, boolean spans, @Nullable Lane real, boolean joinsZeros) {
    public static final String ACCEPTED = "any type that is not nested";

    /// Refuses a type that cannot be a key. The form of a string or binary type serves all of them.
    public static KeyForm of(DataType type, boolean joinsZeros) {
        DataType stored = Decoding.valueType(type).storage();
        Layout layout = Layout.of(stored);
        boolean whole = Integer.bitCount(layout.width()) == 1 && layout.width() <= 2 * Long.BYTES;
        if (Decoding.isEncoded(stored) || !stored.children().isEmpty() || stored instanceof StructType) {
            throw Failures.wrongTypes(List.of(type), ACCEPTED);
        }
        return switch (layout.kind()) {
            case NULL, BITS -> new KeyForm(1, false, null, false);
            case FIXED ->
                new KeyForm(
                        whole && layout.width() <= Long.BYTES ? 1 : 2,
                        !whole,
                        stored instanceof FloatType ? Lanes.of(stored) : null,
                        joinsZeros);
            case BINARY, VIEW -> new KeyForm(2, true, null, false);
            default -> throw Failures.wrongTypes(List.of(type), ACCEPTED);
        };
    }

    /// Gives equal floats equal bits. Other values stay as they are.
    void unifyFloats(long[] values, int count) {
        if (real == null) {
            return;
        }
        long magnitudeBits = Bitmap.lowBits(real.bits() - 1);
        long infinity = Floats.toBits(Double.POSITIVE_INFINITY, real.width());
        long least = joinsZeros ? 1 : 0;
        for (int i = 0; i < count; i++) {
            long magnitude = values[i] & magnitudeBits;
            values[i] =
                    (values[i] | (infinity - magnitude) >> (Long.SIZE - 1)) & ~((magnitude - least) >> (Long.SIZE - 1));
        }
    }
}
