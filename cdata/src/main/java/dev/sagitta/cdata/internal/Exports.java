package dev.sagitta.cdata.internal;

import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.memory.Buffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/// What exported structs keep alive. A struct may be moved, so it is found by a number in its private data.
final class Exports {
    private static final Map<Long, AutoCloseable> LIVE = new ConcurrentHashMap<>();
    private static final AtomicLong NUMBERS = new AtomicLong();
    private static final Map<Struct, Long> CALLBACKS = new ConcurrentHashMap<>();

    private Exports() {}

    /// Makes the struct live. Its callback closes `state`, on whatever thread calls it.
    static void own(Struct kind, Buffer struct, AutoCloseable state) {
        long callback =
                CALLBACKS.computeIfAbsent(kind, _ -> Native.releasing(address -> release(kind, kind.at(address))));
        long number = NUMBERS.incrementAndGet();
        LIVE.put(number, state);
        kind.setOwner(struct, callback, number);
    }

    /// Null once it is released.
    static @Nullable AutoCloseable state(Struct kind, Buffer struct) {
        return LIVE.get(kind.privateData(struct));
    }

    /// Releases a struct of ours without a call through C, unless it has been moved.
    static void release(Struct kind, Buffer struct) {
        if (kind.isReleased(struct)) {
            return;
        }
        kind.markReleased(struct);
        try (AutoCloseable state = LIVE.remove(kind.privateData(struct))) {
            if (state == null) {
                throw new IllegalStateException("an " + kind + " was released twice");
            }
        } catch (Exception e) {
            throw new SagittaException("could not release an " + kind, e);
        }
    }
}
