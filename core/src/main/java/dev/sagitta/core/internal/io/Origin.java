package dev.sagitta.core.internal.io;

import dev.sagitta.core.SagittaException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/// What error messages call an input or output: its path, or nothing for a caller's stream, channel or bytes.
public record Origin(@Nullable Path path) {
    public static final Origin UNNAMED = new Origin(null);

    /// Puts the name in front of a failure, and returns it for rethrowing.
    public SagittaException blame(SagittaException e) {
        return path == null ? e : e.at(path.toString());
    }
}
