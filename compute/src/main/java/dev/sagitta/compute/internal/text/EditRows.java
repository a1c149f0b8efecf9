package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.text.scan.Strings;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Shape;
import java.lang.invoke.MethodHandles;

/// The loops that write a value for each row. Each class of [Edit] gets two copies, one for each kind of [Room].
interface EditRows {
    Shape<Spec, EditRows> LOOP = new Shape<>(MethodHandles.lookup(), "EditRowsLoop", EditRows.class);

    record Spec(Class<?> edit, boolean quick) {}

    /// Adds a value to `out` for each row from `from` up to `to`, or up to the first that cannot be written.
    ///
    /// @return the position that the last row reached
    long edit(Strings text, Bitmap valid, Edit edit, long from, long to, StringsWriter out);

    long write(Bitmap valid, Edit.ByRow edit, long from, long to, StringsWriter out);
}
