package dev.sagitta.adbc.internal;

/// What a [Session] needs of the native connection that it guards.
public interface Engine {
    /// Asks the call that is under way to stop. It comes from another thread, and perhaps again and again.
    void interrupt();

    /// The exception for an `ArrowArrayStream` that has failed with this message.
    RuntimeException failure(long stream, String message);

    /// Called once, when no call is under way and no result is open.
    void release();
}
