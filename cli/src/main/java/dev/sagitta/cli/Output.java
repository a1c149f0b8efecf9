package dev.sagitta.cli;

import dev.sagitta.Sagitta;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.InputOutputException;
import dev.sagitta.ipc.IpcFormat;
import dev.sagitta.ipc.IpcWriter;
import dev.sagitta.ipc.WriteOptions;
import dev.sagitta.table.BatchStream;
import java.nio.channels.Channels;
import java.nio.file.Path;

/// A file in the format that its ending calls for, or for the name `-` a stream on standard output.
record Output(String argument, Console console) {
    /// Refuses a hopeless output before any input is read.
    Output {
        if (!argument.equals(Input.STANDARD)) {
            var _ = IpcFormat.of(Path.of(argument));
        } else if (console.terminals().contains(Console.Terminal.OUT)) {
            throw new ArgumentException("standard output is a terminal; redirect it, or use cat to see the rows");
        }
    }

    void write(BatchStream stream, WriteOptions options) {
        if (!argument.equals(Input.STANDARD)) {
            Sagitta.write(stream, Path.of(argument), options);
            return;
        }
        try (IpcWriter writer =
                IpcWriter.open(Channels.newChannel(console.out()), stream.schema(), IpcFormat.STREAM, options)) {
            writer.write(stream).finish();
        } catch (InputOutputException e) {
            // An input's failure starts with its name.
            throw e.getMessage().startsWith("cannot write") ? e.at("standard output") : e;
        }
    }
}
