package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.notation.Parser;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

final class ScalarParse implements ParseLoop {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final Class<? extends Parser> KIND = SPEC.kind();
    private static final @Nullable Parser CONSTANT = SPEC.constant();
    private static final int WIDTH = SPEC.width();

    @Override
    public long run(
            Parser given, Buffer starts, Buffer ends, Buffer text, Buffer out, Bitmap valid, long from, long to) {
        Parser parser = CONSTANT != null ? CONSTANT : KIND.cast(given);
        for (long first = from; first < to; first += Long.SIZE) {
            for (long rows = valid.word(first, to); rows != 0; rows &= rows - 1) {
                long row = first + Long.numberOfTrailingZeros(rows);
                long start = starts.getSigned(row, WIDTH);
                if (parser.parse(text, start, ends.getSigned(row, WIDTH), out, row) != Parser.Outcome.PARSED) {
                    return row;
                }
            }
        }
        return to;
    }
}
