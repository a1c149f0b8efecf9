package dev.sagitta.cdata;

import dev.sagitta.cdata.internal.Struct;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.function.Consumer;
import java.util.function.Function;

/// The memory of one struct of the C interfaces. It is empty, or holds data until someone takes that or it is closed.
///
/// One that is allocated here is freed by [#close]. One at another's address needs no closing.
public abstract sealed class CStruct implements AutoCloseable permits CSchema, CArray, CStream {
    final Struct kind;

    private final Scope scope = Scope.lasting();
    private final Buffer memory;

    /// An empty struct of our own.
    CStruct(Struct kind) {
        this.kind = kind;
        Scope home = Scope.open();
        Buffer own = home.allocate(kind.bytes()).zeroed();
        this.memory = scope.adopt(own.address(), own.size(), () -> {
            try (home) {
                kind.release(own);
            }
        });
    }

    CStruct(Struct kind, long address) {
        this.kind = kind;
        this.memory = kind.at(address);
    }

    /// The pointer to give to the other side. It is valid while this object is open and reachable.
    public final long address() {
        return memory().address();
    }

    /// The same for a downcall.
    public final MemorySegment segment() {
        return memory().view();
    }

    /// Whether it holds nothing: it was never filled, or its data has been taken.
    public final boolean isReleased() {
        return using(kind::isReleased);
    }

    /// Frees a struct that was allocated here, and releases its data if nobody took that.
    @Override
    public final void close() {
        scope.close();
    }

    /// Keeps the memory for the time of the call, whatever other threads or the collector do.
    final <T> T using(Function<Buffer, T> work) {
        try (Scope call = Scope.open()) {
            return work.apply(call.hold(memory()));
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    /// A struct of our own must be empty. Another's may be memory that was never written.
    final void fill(Consumer<Buffer> export) {
        using(struct -> {
            if (struct.owner() != null && !kind.isReleased(struct)) {
                throw new ArgumentException("the " + kind + " already holds data");
            }
            export.accept(struct);
            return struct;
        });
    }

    /// Closes a new struct if it cannot be filled.
    static <S extends CStruct> S filled(S struct, Consumer<S> put) {
        try {
            put.accept(struct);
            return struct;
        } catch (RuntimeException | Error e) {
            struct.close();
            throw e;
        }
    }

    private Buffer memory() {
        scope.checkOpen();
        return memory;
    }
}
