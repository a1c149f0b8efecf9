package dev.sagitta.core;

/// A type that is malformed, or is not one that the call accepts.
public final class TypeException extends SagittaException {
    public TypeException(String message) {
        super(message);
    }
}
