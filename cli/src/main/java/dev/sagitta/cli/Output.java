package dev.sagitta.cli;

import dev.sagitta.Sagitta;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.InputOutputException;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.ipc.IpcFormat;
import dev.sagitta.ipc.IpcWriter;
import dev.sagitta.ipc.WriteOptions;
import dev.sagitta.query.internal.formats.Outputs;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.WriteFormat;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.Locale;
import java.util.SequencedMap;

/// A file in the format that its ending calls for, or for the name `-` a stream on standard output.
record Output(String argument, Console console) {
    /// Refuses a hopeless output before any input is read.
    Output {
        if (argument.equals(Input.STANDARD) && console.terminals().contains(Console.Terminal.OUT)) {
            throw new ArgumentException("standard output is a terminal; redirect it, or use cat to see the rows");
        }
    }

    /// The options for a codec, or if that is empty the format's defaults.
    WriteFormat options(String codec) {
        Path name = Path.of(argument.equals(Input.STANDARD) ? ".arrows" : argument);
        if (codec.isEmpty()) {
            return Outputs.defaults(name);
        }
        SequencedMap<String, WriteFormat> known = Outputs.compressions(name);
        WriteFormat options = known.get(codec.toLowerCase(Locale.ROOT).replace("uncompressed", "none"));
        if (options == null) {
            String last = known.sequencedKeySet().removeLast();
            throw new ArgumentException("--compression is " + String.join(", ", known.keySet()) + " or " + last
                    + " for " + Outputs.kindOf(name) + ", not " + Escapes.quoted(codec));
        }
        return options;
    }

    void write(BatchStream stream, WriteFormat options) {
        if (argument.equals(Input.STANDARD) && options instanceof WriteOptions ipc) {
            pipe(stream, ipc.withMetadata(stream.metadata()));
        } else {
            Sagitta.write(stream, Path.of(argument), options);
        }
    }

    private void pipe(BatchStream stream, WriteOptions options) {
        try (IpcWriter writer =
                IpcWriter.open(Channels.newChannel(console.out()), stream.schema(), IpcFormat.STREAM, options)) {
            writer.write(stream).finish();
        } catch (InputOutputException e) {
            // An input's failure starts with its name.
            throw e.getMessage().startsWith("cannot write") ? e.at("standard output") : e;
        }
    }
}
