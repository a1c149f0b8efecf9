package dev.sagitta.core;

/// Bytes or arrays that break the rules of their format: truncated, damaged, foreign or unsupported.
public final class InvalidDataException extends SagittaException {
    public InvalidDataException(String message) {
        super(message);
    }

    public InvalidDataException(String message, Throwable cause) {
        super(message, cause);
    }
}
