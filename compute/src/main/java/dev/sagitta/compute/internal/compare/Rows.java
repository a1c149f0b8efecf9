package dev.sagitta.compute.internal.compare;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.Buffer;
import java.util.List;

/// The buffers of an array of strings, binaries or wide decimals, from its first row.
///
/// @param slots the values, offsets or views
/// @param data the bytes that offsets point into, or else `slots`
public record Rows(Buffer slots, Buffer data, List<Buffer> buffers) {

    Rows(ArrayData array) {
        this(
                array.rows(0),
                array.layout().kind() == Layout.Kind.BINARY ? array.buffer(1) : array.rows(0),
                array.buffers());
    }
}
