package dev.sagitta.core;

import dev.sagitta.core.internal.text.Escapes;
import org.jspecify.annotations.Nullable;

/// The root of every failure that Sagitta reports. Its message names the place, then the cause:
/// `trips.arrow, batch 3, column "fare", row 17: the text is not valid UTF-8`.
public class SagittaException extends RuntimeException {
    private String place = "";

    public SagittaException(String message) {
        super(message);
    }

    public SagittaException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /// Puts a wider place in front of those named so far, and returns this exception for rethrowing.
    public final SagittaException at(String widerPlace) {
        place = place.isEmpty() ? widerPlace : widerPlace + ", " + place;
        return this;
    }

    /// Control characters, which names and values from a file may bring, are written as escapes.
    @Override
    public final String getMessage() {
        return Escapes.visible((place.isEmpty() ? "" : place + ": ") + super.getMessage());
    }
}
