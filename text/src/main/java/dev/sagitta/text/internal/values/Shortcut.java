package dev.sagitta.text.internal.values;

import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.Types;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/// Reads the usual cells of a column with vectors, and leaves all others to a parser.
///
/// It takes only cells that the parser would take, and gives them the same values. Its steps are short, as the JIT
/// stops inlining in a long one, and they hand words on in planes that stay in the first cache.
interface Shortcut {
    Shape<Numbers, Shortcut> NUMBERS = new Shape<>(MethodHandles.lookup(), "VectorNumbers", Shortcut.class);
    Shape<DataType, Shortcut> DATES = new Shape<>(MethodHandles.lookup(), "VectorDates", Shortcut.class);

    int STRIP = 256;
    int PLANES = 9;
    int PLANE_BYTES = STRIP * Long.BYTES + Long.SIZE;

    /// The constants of a loop for int64 or float64.
    ///
    /// @param words how many it takes to hold the digits
    record Numbers(boolean isFloat, char decimalMark, boolean exponents, int words) {}

    /// Writes a value or a zero for each row of a strip, and clears the bits in `left` of those that got a value.
    void read(Cells cells, int from, int count, Buffer planes, Buffer out, Buffer left);

    /// Clears the bits in `left` of the rows that it reads.
    static void read(Cells cells, DataType type, Spelling spelling, Buffer left, Buffer out, Scope scope) {
        Shortcut loop =
                cells.count() >= STRIP && Lanes.useMasks(Lane.signed(Long.BYTES)) ? of(cells, type, spelling) : null;
        if (loop == null) {
            return;
        }
        Buffer planes = scope.allocate(PLANES, PLANE_BYTES);
        for (int from = 0, end = cells.count() & -Long.BYTES; from < end; from += STRIP) {
            loop.read(cells, from, Math.min(STRIP, end - from), planes, out, left);
        }
    }

    private static @Nullable Shortcut of(Cells cells, DataType type, Spelling spelling) {
        boolean isFloat = type.equals(Types.float64());
        if (isFloat || type.equals(Types.int64())) {
            int longest = 1;
            boolean exponents = false;
            for (int row = 0; row < cells.count(); row += cells.count() / Long.SIZE) {
                longest = Math.max(longest, cells.end(row) - cells.start(row));
                for (int at = Math.max(cells.start(row), cells.end(row) - Long.BYTES);
                        isFloat && at < cells.end(row);
                        at++) {
                    exponents |= (cells.text().getByte(at) | 0x20) == 'e';
                }
            }
            int words = Math.clamp(Math.ceilDiv(longest, Long.BYTES), exponents ? 2 : 1, 3);
            return NUMBERS.of(new Numbers(isFloat, spelling.decimalMark(), exponents, words));
        }
        return switch (type) {
            case DateType(int bits) when bits == Integer.SIZE && spelling.keepsPlain() -> DATES.of(type);
            case TimestampType(TimeUnit unit, String zone)
            when unit == TimeUnit.MICROSECOND && spelling.keepsPlain() ->
                DATES.of(new TimestampType(unit, zone == null ? null : "UTC"));
            default -> null;
        };
    }
}
