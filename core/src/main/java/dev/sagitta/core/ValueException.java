package dev.sagitta.core;

/// A value that its type cannot hold: an overflow, a loss of digits, a division by zero, an unexpected null.
public final class ValueException extends SagittaException {
    public ValueException(String message) {
        super(message);
    }
}
