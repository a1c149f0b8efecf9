package dev.sagitta.adbc.internal;

import dev.sagitta.cdata.CStruct;
import java.lang.foreign.Arena;
import java.lang.ref.Reference;
import java.util.ArrayDeque;
import java.util.Deque;

/// What one piece of native work holds. Closing lets go of it, the newest first.
public final class Resources implements AutoCloseable {
    private final Arena arena = Arena.ofAuto();
    private final Deque<Runnable> releases = new ArrayDeque<>();

    /// Its memory lasts at least until this is closed.
    public Arena arena() {
        return arena;
    }

    public void onClose(Runnable release) {
        releases.push(release);
    }

    public <S extends CStruct> S own(S struct) {
        onClose(struct::close);
        return struct;
    }

    @Override
    public void close() {
        try {
            while (!releases.isEmpty()) {
                releases.pop().run();
            }
        } finally {
            Reference.reachabilityFence(arena);
        }
    }
}
