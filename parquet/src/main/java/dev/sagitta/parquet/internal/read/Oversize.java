package dev.sagitta.parquet.internal.read;

/// Says that a batch would be far larger than was asked for, so that it is read again with fewer rows.
final class Oversize extends RuntimeException {
    Oversize() {
        super(null, null, false, false);
    }
}
