package dev.sagitta.core;

import java.io.IOException;

/// A file, channel or stream that could not be read or written. The cause is the JDK's exception.
public final class InputOutputException extends SagittaException {
    public InputOutputException(String message, IOException cause) {
        super(message, cause);
    }
}
