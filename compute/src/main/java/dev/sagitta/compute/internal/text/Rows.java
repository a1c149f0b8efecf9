package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.text.scan.Measure;
import dev.sagitta.compute.internal.text.scan.Strings;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

/// The loops over the rows of a piece. Each class of [Measure] gets its own copy, which inlines it.
interface Rows {
    Shape<Class<?>, Rows> LOOP = new Shape<>(MethodHandles.lookup(), "RowsLoop", Rows.class);

    static Rows of(Measure function) {
        return LOOP.of(function.getClass());
    }

    void test(Strings text, Measure test, Buffer bits);

    /// Tests only the rows whose bits are set.
    void retest(Strings text, Measure test, Buffer bits);

    void measure(Strings text, Measure measure, Buffer integers, int width);
}
