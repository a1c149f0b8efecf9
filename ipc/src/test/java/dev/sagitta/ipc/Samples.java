package dev.sagitta.ipc;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.sagitta.array.Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.Table;
import dev.sagitta.type.Types;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;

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

    /// Adds a field whose type has these details, or an empty table for 0.
    static int flatField(FlatBufferBuilder out, byte type, int details, int... children) {
        out.startTable(0);
        int empty = out.endTable();
        return org.apache.arrow.flatbuf.Field.createField(
                out, 0, true, type, details == 0 ? empty : details, 0, out.createVectorOfTables(children), 0);
    }

    static ByteBuffer flatSchema(FlatBufferBuilder out, int field) {
        int fields = out.createVectorOfTables(new int[] {field});
        int schema = org.apache.arrow.flatbuf.Schema.createSchema(out, Endianness.Little, fields, 0, 0);
        out.finish(Message.createMessage(out, MetadataVersion.V5, MessageHeader.Schema, schema, 0, 0));
        return out.dataBuffer();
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
