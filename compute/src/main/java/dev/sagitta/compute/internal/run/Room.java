package dev.sagitta.compute.internal.run;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;

/// State off the heap that grows as it is needed. For one thread at a time, and it must be closed.
public final class Room implements AutoCloseable {
    private Scope scope = Scope.open();
    private Buffer buffer = Buffer.EMPTY;

    /// Valid until it next grows. Bytes that were never written hold anything.
    public Buffer buffer() {
        return buffer;
    }

    /// Makes room for this many bytes in all, and keeps the contents.
    public Buffer reserve(long bytes) {
        if (bytes > buffer.size()) {
            Scope larger = Scope.open();
            Buffer fresh = larger.allocate(Math.max(bytes, 2 * buffer.size()));
            buffer.copyTo(0, fresh, 0, buffer.size());
            scope.close();
            scope = larger;
            buffer = fresh;
        }
        return buffer;
    }

    @Override
    public void close() {
        scope.close();
    }
}
