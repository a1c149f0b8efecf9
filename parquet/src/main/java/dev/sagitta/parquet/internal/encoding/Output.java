package dev.sagitta.parquet.internal.encoding;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.function.LongUnaryOperator;

/// Bytes that are written in order, in memory that grows. For one thread.
public final class Output {
    /// A loop may write this far past what it reserved.
    public static final int SLACK = 64;

    private final Scope scope;
    private final LongUnaryOperator growth;
    private Buffer room = Buffer.EMPTY;
    private long size;

    /// @param growth gives the bytes to allocate when more than the last are needed
    public Output(Scope scope, LongUnaryOperator growth) {
        this.scope = scope;
        this.growth = growth;
    }

    public Output(Scope scope) {
        this(scope, needed -> needed + needed / 2);
    }

    public long size() {
        return size;
    }

    /// The bytes after those written, of which there are at least `more` and the slack.
    public Buffer reserve(long more) {
        if (size + more + SLACK > room.size()) {
            // Twice the slack, so that a last few bytes need no copy.
            Buffer larger = scope.allocate(Math.max(growth.applyAsLong(size + more), size + size / 4) + 2L * SLACK);
            room.copyTo(0, larger, 0, size);
            room = larger;
        }
        return room.from(size);
    }

    /// Counts reserved bytes as written.
    public void advance(long written) {
        size += written;
    }

    /// Reserves bytes that the caller is about to write, and counts them.
    public Buffer next(long more) {
        Buffer next = reserve(more);
        size += more;
        return next;
    }

    public void append(Buffer bytes) {
        bytes.copyTo(0, next(bytes.size()), 0, bytes.size());
    }

    /// The low bytes of a number, little-endian.
    public void number(long value, int bytes) {
        next(bytes).setLongAt(0, value);
    }

    void unsigned(long value) {
        long rest = value;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            number(rest | 0x80, 1);
        }
        number(rest, 1);
    }

    void signed(long value) {
        unsigned(value << 1 ^ value >> (Long.SIZE - 1));
    }

    public Buffer written() {
        return room.slice(0, size);
    }

    /// The bytes, in memory that `owner` holds and that is not much larger.
    public Buffer finish(Scope owner) {
        return owner.fitted(room, size);
    }
}
