package dev.sagitta.parquet.internal.format;

import dev.sagitta.core.internal.io.Storage;

/// Some bytes of a file.
public record Span(long start, long size) {
    public static final Span NONE = new Span(0, 0);

    public boolean liesIn(Storage file) {
        return start > 0 && size > 0 && size < Integer.MAX_VALUE && start <= file.size() - size;
    }
}
