package dev.sagitta.core;

/// A call that asks for what is not there: an unknown column, a row out of range, lengths that differ.
public final class ArgumentException extends SagittaException {
    public ArgumentException(String message) {
        super(message);
    }
}
