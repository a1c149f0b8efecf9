package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Strides;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Views;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.lang.invoke.MethodHandles;

/// Reads short numbers with vectors, before a parser reads the others.
final class ShortNumerals {
    private static final Shape<NumeralLoop.Spec, NumeralLoop> LOOP =
            new Shape<>(MethodHandles.lookup(), "VectorNumerals", NumeralLoop.class);

    private ShortNumerals() {}

    /// Returns those of the `valid` rows that are left to read as `to`, an integer or a float.
    static Bitmap read(ArrayData text, Lane to, Bitmap valid, Buffer out, Scope scratch) {
        long length = text.length();
        boolean views = text.layout().kind() == Layout.Kind.VIEW;
        if (text.layout().kind() == Layout.Kind.FIXED
                || to.width() < Integer.BYTES
                || to.isUnsigned()
                || !Lanes.useMasks(to)) {
            return valid;
        }
        Buffer bytes = views ? Buffer.EMPTY : text.buffer(1);
        long rows = length & -Long.SIZE;
        while (!views && rows > 0 && text.start(rows - 1) + Long.BYTES > bytes.size()) {
            rows -= Long.SIZE;
        }
        if (rows == 0 || !startsShort(text, views)) {
            return valid;
        }
        NumeralLoop loop = LOOP.of(new NumeralLoop.Spec(to, text.layout().width()));
        Buffer offsets = text.rows(0);
        Buffer words = scratch.allocate(rows, Long.BYTES);
        Buffer marks = scratch.allocate(rows, Long.BYTES);
        Buffer left = valid.copy(length, scratch);
        Strides.forEach(loop, rows, (start, end) -> {
            loop.gather(offsets, bytes, words, marks, start, end);
            loop.align(offsets, words, marks, left, start, end);
            loop.convert(words, marks, out, start, end);
        });
        return new Bitmap(left, 0);
    }

    /// Whether enough of the first rows are short to pay for looking at all.
    private static boolean startsShort(ArrayData text, boolean views) {
        Buffer places = text.rows(0);
        int longer = 0;
        for (int row = 0; row < Long.SIZE; row++) {
            longer += (views ? Views.length(places, row) : text.size(row)) > Long.BYTES ? 1 : 0;
        }
        return longer < Long.SIZE * 3 / 4;
    }
}
