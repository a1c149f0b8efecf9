package dev.sagitta.core;

/// Work that stopped early because it was cancelled, or because its thread was interrupted.
public final class CancelledException extends SagittaException {
    public CancelledException(String message) {
        super(message);
    }
}
