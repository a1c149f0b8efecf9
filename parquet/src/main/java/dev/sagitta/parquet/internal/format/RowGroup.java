package dev.sagitta.parquet.internal.format;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.parquet.internal.thrift.Struct;
import java.util.List;

/// Some rows, with a chunk for each column.
public record RowGroup(long rows, List<Chunk> chunks) {
    static RowGroup read(Struct stored) {
        if (stored.number(3) < 0) {
            throw new InvalidDataException("a row group has " + stored.number(3) + " rows");
        }
        return new RowGroup(
                stored.number(3),
                stored.list(1, Struct.class).stream().map(Chunk::new).toList());
    }

    Struct toThrift() {
        return new Struct()
                .with(1, chunks.stream().map(Chunk::thrift).toList())
                .with(2, chunks.stream().mapToLong(Chunk::expandedBytes).sum())
                .with(3, rows)
                .with(5, chunks.isEmpty() ? null : chunks.getFirst().pages().start())
                .with(
                        6,
                        chunks.stream().mapToLong(chunk -> chunk.pages().size()).sum());
    }
}
