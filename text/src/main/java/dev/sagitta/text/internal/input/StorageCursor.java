package dev.sagitta.text.internal.input;

import dev.sagitta.core.internal.io.Storage;
import dev.sagitta.core.internal.loop.Task;
import java.util.function.Function;

/// Each task reads its own block.
record StorageCursor(Storage storage) implements Cursor {
    @Override
    public byte[] peek(long from, int length) {
        return storage.bytes(Math.min(from, storage.size()), Math.clamp(storage.size() - from, 0, length));
    }

    @Override
    public long end() {
        return storage.size();
    }

    @Override
    public <T> Task<T> take(long from, long to, boolean last, Function<Block, T> use) {
        return Task.of(() -> use.apply(new Block(from, (int) (to - from), last, text -> storage.read(from, text))));
    }

    @Override
    public boolean isReady() {
        return true;
    }
}
