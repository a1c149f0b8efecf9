package dev.sagitta.core;

/// A use of something after its `close()`, or of a lent part after its lender moved on.
public final class ClosedException extends SagittaException {
    public ClosedException(String message) {
        super(message);
    }
}
