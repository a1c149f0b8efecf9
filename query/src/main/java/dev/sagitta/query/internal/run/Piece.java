package dev.sagitta.query.internal.run;

/// Something that holds memory or a file, and may be closed more than once.
@FunctionalInterface
public interface Piece extends AutoCloseable {
    @Override
    void close();
}
