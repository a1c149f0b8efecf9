package dev.sagitta.compute.internal.compare;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.List;

/// The buffers of an array of strings or binaries, from its first row.
///
/// @param slots the values, offsets or views
/// @param data the bytes that offsets point into, or else `slots`; at least eight bytes
record Rows(Buffer slots, Buffer data, List<Buffer> buffers) {

    static Rows of(ArrayData array, Scope scratch) {
        Buffer data = array.layout().kind() == Layout.Kind.BINARY ? array.buffer(1) : array.rows(0);
        if (data.size() < Long.BYTES) {
            long bytes = data.paddedLongAt(0);
            data = scratch.allocate(Long.BYTES);
            data.setLong(0, bytes);
        }
        return new Rows(array.rows(0), data, array.buffers());
    }
}
