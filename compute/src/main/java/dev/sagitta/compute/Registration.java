package dev.sagitta.compute;

import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Registry;
import org.jspecify.annotations.Nullable;

/// A user's function for as long as its name is known. It stays so until this is closed, which is optional.
public final class Registration implements AutoCloseable {
    private final Definition function;

    Registration(Definition function) {
        Registry.add(function);
        this.function = function;
    }

    /// A call of the function, for an expression.
    public Expression call(@Nullable Object... arguments) {
        return Expressions.call(function.name(), arguments);
    }

    @Override
    public void close() {
        Registry.remove(function);
    }
}
