package dev.sagitta.core;

/// An allocation that would pass the allocator's limit, or that the system refused.
public final class MemoryLimitException extends SagittaException {
    public MemoryLimitException(String message) {
        super(message);
    }
}
