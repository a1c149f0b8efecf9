package dev.sagitta.cli;

import dev.sagitta.core.InputOutputException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.core.internal.text.Text;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// The standard streams. Unlike `System.out`, this output reports a failed write.
record Console(InputStream in, OutputStream out, PrintStream err, Set<Terminal> terminals) {
    /// A standard stream that leads to a terminal.
    enum Terminal {
        IN,
        OUT,
        ERR
    }

    /// Java cannot tell which one of its streams is a terminal, so the launcher says.
    static Console standard() {
        Set<Terminal> terminals = new HashSet<>();
        for (Terminal stream : Terminal.values()) {
            if (System.getProperty("sagitta.terminals", "").contains(stream.name())) {
                terminals.add(stream);
            }
        }
        return new Console(
                new FileInputStream(FileDescriptor.in),
                new FileOutputStream(FileDescriptor.out),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8),
                terminals);
    }

    /// Whether a failure only means that the reader of a pipe has seen enough.
    static boolean isClosedPipe(Throwable failure) {
        return failure.getCause() instanceof IOException cause && "Broken pipe".equals(cause.getMessage());
    }

    /// Whether standard output is a file, and so leaves the terminal free.
    boolean isOutAFile() {
        return Files.isRegularFile(Path.of("/dev/stdout"));
    }

    void write(Text text) {
        try {
            text.writeTo(out);
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    /// Prints a report. If no one reads it, the command still ends with its verdict.
    void print(List<String> lines) {
        try {
            out.write((lines.isEmpty() ? "" : String.join("\n", lines) + "\n").getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            SagittaException failure = unwritable(e);
            if (!isClosedPipe(failure)) {
                throw failure;
            }
        }
    }

    void complain(String message) {
        err.println("sagitta: " + Escapes.visible(message));
    }

    private static SagittaException unwritable(IOException cause) {
        return new InputOutputException("cannot write: " + cause.getMessage(), cause).at("standard output");
    }
}
