package dev.sagitta.compute.internal.run;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Buffer;
import java.util.ArrayList;
import java.util.List;

/// Some rows of one chunk, and where they start in their column.
public record Portion(ArrayData rows, long start) {
    /// A column cut into portions of at most `mostRows`, none of them empty.
    public static List<Portion> of(Chunks column, long mostRows) {
        List<Portion> portions = new ArrayList<>();
        for (int chunk = 0; chunk < column.count(); chunk++) {
            ArrayData rows = column.get(chunk);
            for (int i = 0, count = Parallel.pieceCount(rows.length(), mostRows); i < count; i++) {
                long from = i * mostRows;
                portions.add(new Portion(
                        rows.slice(from, Math.min(mostRows, rows.length() - from)), column.start(chunk) + from));
            }
        }
        return portions;
    }

    /// One of `count` stripes of neighbours, which have about as many portions each.
    public static List<Portion> stripe(List<Portion> portions, int stripe, int count) {
        long size = portions.size();
        return portions.subList((int) (size * stripe / count), (int) (size * (stripe + 1) / count));
    }

    public long length() {
        return rows.length();
    }

    /// This portion's part of a buffer that has a value of this width for each row of the column.
    public Buffer in(Buffer perRow, int width) {
        return perRow.slice(start * width, length() * width);
    }
}
