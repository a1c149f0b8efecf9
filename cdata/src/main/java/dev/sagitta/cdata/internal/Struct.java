package dev.sagitta.cdata.internal;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;

/// The structs of the C interfaces, as runs of 64-bit words. Each has its release callback, and then private data.
public enum Struct {
    SCHEMA("ArrowSchema", 9, 7),
    ARRAY("ArrowArray", 10, 8),
    STREAM("ArrowArrayStream", 5, 3),
    /// An array, and then where its buffers are.
    DEVICE_ARRAY("ArrowDeviceArray", 16, 8),
    /// The type of device, and then a stream.
    DEVICE_STREAM("ArrowDeviceArrayStream", 6, 4);

    private final String cName;
    private final int words;
    private final int release;

    Struct(String cName, int words, int release) {
        this.cName = cName;
        this.words = words;
        this.release = release;
    }

    public long bytes() {
        return (long) words * Long.BYTES;
    }

    /// A struct that belongs to someone else.
    public Buffer at(long address) {
        if (address == 0) {
            throw new InvalidDataException("the pointer to an " + cName + " is null");
        }
        return Native.at(address, bytes());
    }

    public boolean isReleased(Buffer struct) {
        return struct.getLong(release) == 0;
    }

    public Buffer requireLive(Buffer struct) {
        if (isReleased(struct)) {
            throw new InvalidDataException("the " + cName + " is released: it was never filled, or has been taken");
        }
        return struct;
    }

    /// Calls its callback, unless it is released already.
    public void release(Buffer struct) {
        if (!isReleased(struct)) {
            Native.callVoid(struct.getLong(release), struct.address());
        }
    }

    /// Moves a live struct into memory of its own, and releases it after the last use of the result.
    public Buffer moveOut(Buffer source, Scope scope) {
        requireLive(source);
        Scope home = Scope.open();
        Buffer moved = home.copyOf(source.view());
        markReleased(source);
        return scope.adopt(moved.address(), moved.size(), () -> {
            try (home) {
                release(moved);
            }
        });
    }

    void markReleased(Buffer struct) {
        struct.setLong(release, 0);
    }

    void setOwner(Buffer struct, long callback, long privateData) {
        struct.setLong(release + 1L, privateData);
        struct.setLong(release, callback);
    }

    long privateData(Buffer struct) {
        return struct.getLong(release + 1L);
    }

    @Override
    public String toString() {
        return cName;
    }
}
