package dev.sagitta.ipc;

import dev.sagitta.core.ArgumentException;
import java.nio.file.Path;
import java.util.Locale;

/// The two forms of Arrow IPC. Readers tell them apart by content.
public enum IpcFormat {
    /// Batches and an index of them, also known as Feather V2.
    FILE,
    /// Batches alone, which can be read as they arrive.
    STREAM;

    /// The format that a name calls for: a file for `.arrow` and `.feather`, a stream for `.arrows`.
    public static IpcFormat of(Path path) {
        String name = path.toString().toLowerCase(Locale.ROOT);
        if (name.endsWith(".arrow") || name.endsWith(".feather")) {
            return FILE;
        }
        if (name.endsWith(".arrows")) {
            return STREAM;
        }
        throw new ArgumentException("the name must end in .arrow or .feather for a file, or .arrows for a stream")
                .at(path.toString());
    }
}
