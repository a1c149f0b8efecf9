package dev.sagitta.core.internal.io;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/// Removes the temporary files of writers that have not finished when the JVM ends, as on Ctrl-C.
final class UnfinishedFiles {
    private static final Map<Path, Path> TARGET_BY_TEMPORARY = new HashMap<>();
    private static boolean ending;

    static {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(UnfinishedFiles::end, "sagitta-cleanup"));
        } catch (IllegalStateException _) {
            ending = true;
        }
    }

    private UnfinishedFiles() {}

    static synchronized void add(Path temporary, Path target) throws IOException {
        if (!temporary.getFileSystem().equals(FileSystems.getDefault())) {
            return;
        }
        if (!ending) {
            TARGET_BY_TEMPORARY.put(temporary, target);
            return;
        }
        try {
            temporary.toFile().deleteOnExit();
        } catch (IllegalStateException e) {
            throw new IOException("the program is ending", e);
        }
    }

    static synchronized void remove(Path temporary) {
        TARGET_BY_TEMPORARY.remove(temporary);
    }

    /// `deleteOnExit` acts after every shutdown hook, so a program can still finish a file in its own. It is called
    /// this late because the JDK never forgets a name that it is given.
    private static synchronized void end() {
        ending = true;
        TARGET_BY_TEMPORARY.forEach((temporary, target) -> {
            temporary.toFile().deleteOnExit();
            // Loggers may have shut down already.
            System.err.println("sagitta: the program is ending before " + target + " is finished");
        });
    }
}
