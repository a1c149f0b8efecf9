package dev.sagitta.text.internal.write;

import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.text.scan.Marks;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

/// The loops of [Weave] and [Escaping].
interface Copying {
    Shape<Boolean, Copying> LOOP = new Shape<>(MethodHandles.lookup(), "CopyingLoop", Copying.class);
    int LENGTH_SHIFT = Long.SIZE - Byte.SIZE;

    static Copying loop() {
        return LOOP.of(Lanes.useMasks(Lane.signed(1)));
    }

    /// Copies spans, each a size above a start, to `landing` and on. Both buffers have [Tokens#SPARE] bytes more.
    void copy(Buffer source, long[] spans, int count, Buffer target, long landing);

    /// Copies all the texts with an escape for each mark. From its second integer on, `grown` gets how many bytes the
    /// marks up to each have added.
    void escape(Tokens tokens, Marks marks, long[] escapes, Buffer grown, Buffer target);
}
