package dev.sagitta.core.internal.io;

import dev.sagitta.core.InputOutputException;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/// Turns the JDK's exceptions into sentences. The caller names the file, with `at`.
public final class IoFailures {
    private IoFailures() {}

    public static InputOutputException reading(IOException e) {
        return new InputOutputException("cannot read: " + reason(e, "there is no such file"), e);
    }

    public static InputOutputException writing(IOException e) {
        return new InputOutputException("cannot write: " + reason(e, "its folder does not exist"), e);
    }

    private static String reason(IOException e, String whenMissing) {
        return switch (e) {
            case NoSuchFileException _ -> whenMissing;
            case AccessDeniedException _ -> "permission is denied";
            case ClosedByInterruptException _ -> "the thread was interrupted";
            case ClosedChannelException _ -> "the channel is closed";
            case FileSystemException system when system.getReason() != null -> system.getReason();
            default -> Objects.requireNonNullElse(e.getMessage(), e.getClass().getSimpleName());
        };
    }
}
