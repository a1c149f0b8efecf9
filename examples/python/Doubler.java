import static dev.sagitta.compute.Expressions.col;

import dev.sagitta.Sagitta;
import dev.sagitta.ipc.Ipc;
import dev.sagitta.ipc.IpcFormat;
import dev.sagitta.ipc.IpcWriter;
import dev.sagitta.ipc.SharedMemory;
import dev.sagitta.query.Query;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.Table;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;

/// The Java side of `processes.py`: it takes a table, doubles its column `x`, and gives it back.
public final class Doubler {
    private Doubler() {}

    public static void main(String[] args) throws IOException {
        switch (args[0]) {
            case "pipe" -> answer(Channels.newChannel(System.in), Channels.newChannel(System.out));
            case "socket" -> {
                try (SocketChannel socket = SocketChannel.open(UnixDomainSocketAddress.of(args[1]))) {
                    answer(socket, socket);
                }
            }
            default -> {
                try (Table given = Sagitta.map(Path.of(args[1]));
                        Table result = doubled(Sagitta.scan(given))) {
                    IO.println(SharedMemory.publish(
                            "doubled-" + ProcessHandle.current().pid(), result));
                }
            }
        }
    }

    /// It reads all before it writes, as Python writes all before it reads.
    private static void answer(ReadableByteChannel in, WritableByteChannel out) {
        try (BatchStream given = Ipc.read(in);
                Table result = doubled(Sagitta.scan(given));
                IpcWriter writer = IpcWriter.open(out, result.schema(), IpcFormat.STREAM)) {
            writer.write(result).finish();
        }
    }

    private static Table doubled(Query rows) {
        return rows.withColumn("x", col("x").times(2)).toTable();
    }
}
