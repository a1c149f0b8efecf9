package dev.sagitta.ipc;

import dev.sagitta.array.Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.Table;
import dev.sagitta.type.Types;
import java.io.ByteArrayOutputStream;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/// Tables and bytes that several tests use.
final class Samples {
    private Samples() {}

    /// Numbers that compress, numbers that do not, and text with nulls, in one batch.
    static Table large(int rows) {
        return Table.of(
                "id", Int64Array.of(LongStream.range(0, rows).toArray()),
                "noise", Int64Array.of(new Random(1).longs(rows).toArray()),
                "name",
                        Array.from(
                                Types.string(),
                                IntStream.range(0, rows)
                                        .mapToObj(row -> row % 9 == 0 ? null : "name " + row % 1000)
                                        .toList()));
    }

    /// Writes one batch at a time.
    static byte[] write(IpcFormat format, WriteOptions options, BatchStream batches) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (IpcWriter writer = IpcWriter.open(bytes, batches.schema(), format, options)) {
            writer.write(batches).finish();
        }
        return bytes.toByteArray();
    }
}
