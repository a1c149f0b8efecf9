package dev.sagitta.cdata.internal;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/// What one exported schema or array owns: memory, and the structs of its children, which may be moved out before.
final class Parent implements AutoCloseable {
    final Scope scope = Scope.open();

    private final Struct kind;
    private final List<Buffer> children = new ArrayList<>();

    private Parent(Struct kind) {
        this.kind = kind;
    }

    /// Clears the struct, lets `fill` write its fields, and makes it live. After a failure it is released.
    static void export(Struct kind, Buffer struct, Consumer<Parent> fill) {
        Parent parent = new Parent(kind);
        struct.slice(0, kind.bytes()).zeroed();
        try {
            fill.accept(parent);
            Exports.own(kind, struct, parent);
        } catch (RuntimeException | Error e) {
            parent.close();
            throw e;
        }
    }

    /// The address of a new struct, which `export` fills.
    long child(Consumer<Buffer> export) {
        Buffer struct = scope.allocate(kind.bytes()).zeroed();
        children.add(struct);
        export.accept(struct);
        return struct.address();
    }

    /// The address of an array of pointers to a new struct for each item.
    <T> long children(List<T> items, BiConsumer<T, Buffer> export) {
        return words(items.stream()
                .mapToLong(item -> child(struct -> export.accept(item, struct)))
                .toArray());
    }

    /// The address of a copy, which is null if there are none.
    long words(long[] values) {
        return scope.copyOf(MemorySegment.ofArray(values)).address();
    }

    @Override
    public void close() {
        try (scope) {
            children.forEach(child -> Exports.release(kind, child));
        }
    }
}
