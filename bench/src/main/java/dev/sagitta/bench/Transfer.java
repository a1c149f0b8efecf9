package dev.sagitta.bench;

import dev.sagitta.Sagitta;
import dev.sagitta.ipc.Ipc;
import dev.sagitta.ipc.IpcFormat;
import dev.sagitta.ipc.IpcWriter;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.ipc.SharedMemory;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.Table;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/// One end of a transfer in `transfer.py`: `send|receive WAY FOLDER`. For each line of input it moves the table once,
/// and prints its rows and the milliseconds that it took.
public final class Transfer {
    private Transfer() {}

    private interface Step {
        long rows() throws IOException;
    }

    public static void main(String[] args) throws IOException {
        String way = args[1];
        Path folder = Path.of(args[2]);
        Step step = args[0].equals("send") ? sender(way, folder) : receiver(way, folder);
        IO.println("ready");
        while (IO.readln() != null) {
            long start = System.nanoTime();
            long rows = step.rows();
            IO.println(rows + " " + (System.nanoTime() - start) / 1e6);
        }
        SharedMemory.unpublish(folder.getFileName().toString());
    }

    private static Step sender(String way, Path folder) {
        Table table = Sagitta.read(folder.resolve("source.arrow"));
        return () -> {
            switch (way) {
                case "socket" -> {
                    try (SocketChannel socket = SocketChannel.open(UnixDomainSocketAddress.of(folder.resolve(way)));
                            IpcWriter writer = IpcWriter.open(socket, table.schema(), IpcFormat.STREAM)) {
                        writer.write(table).finish();
                    }
                }
                case "memory" -> SharedMemory.publish(folder.getFileName().toString(), table);
                default -> Sagitta.write(table, folder.resolve("table." + way));
            }
            return table.rowCount();
        };
    }

    private static Step receiver(String way, Path folder) throws IOException {
        if (way.equals("memory")) {
            return () -> rows(SharedMemory.open(folder.getFileName().toString(), ReadOptions.trusted()));
        }
        if (!way.equals("socket")) {
            return () -> rows(Sagitta.read(folder.resolve("table." + way)));
        }
        Files.deleteIfExists(folder.resolve(way));
        ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)
                .bind(UnixDomainSocketAddress.of(folder.resolve(way)));
        return () -> {
            try (SocketChannel socket = server.accept();
                    BatchStream batches = Ipc.read(socket)) {
                return rows(batches.toTable());
            }
        };
    }

    private static long rows(Table table) {
        try (table) {
            return table.rowCount();
        }
    }
}
