import dev.sagitta.Sagitta;
import dev.sagitta.core.SagittaException;
import dev.sagitta.ipc.Compression;
import dev.sagitta.ipc.SharedMemory;
import dev.sagitta.ipc.WriteOptions;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/// Sagitta's side of `interop/run`. Each line of a file is a job: mode, input, output and compression, between tabs.
/// For each, it prints `ok` and the path written, or `failed` and the reason.
final class Rewrite {
    public static void main(String[] arguments) throws IOException {
        for (String line : Files.readAllLines(Path.of(arguments[0]))) {
            String[] job = line.split("\t");
            WriteOptions options = WriteOptions.defaults().withCompression(Compression.valueOf(job[3]));
            try {
                System.out.println("ok\t" + run(job[0], Path.of(job[1]), Path.of(job[2]), options));
            } catch (SagittaException e) {
                System.out.println("failed\t" + e.getMessage().replace('\n', ' '));
            }
        }
    }

    private static Path run(String mode, Path input, Path output, WriteOptions options) {
        if (mode.equals("batches") || mode.equals("deltas")) {
            try (BatchStream stream = Sagitta.stream(input)) {
                Sagitta.write(stream, output, options.withDictionaryDeltas(mode.equals("deltas")));
            }
            return output;
        }
        try (Table table = Sagitta.read(input)) {
            if (mode.equals("publish")) {
                return SharedMemory.publish("interop-" + ProcessHandle.current().pid(), table);
            }
            Sagitta.write(table, output, mode.equals("slices") ? options.withBatchRows(3) : options);
            return output;
        }
    }
}
