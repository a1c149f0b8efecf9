package dev.sagitta.core.internal.io;

import dev.sagitta.core.ExecutionContext;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/// A file that is written beside its target and renamed over it on success.
final class Replacement implements Sink.Target {
    private static final int MOST_LINKS = 40;
    private static final long SLOW_TO_FREE = 8 << 20;
    private static final Set<OpenOption> NEW_FILE = Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    private static final Set<PosixFilePermission> OWNER_ONLY =
            Set.of(PosixFilePermission.OWNER_READ, PosixFilePermission.OWNER_WRITE);
    private final Path target;
    private final Path temporary;
    private final FileChannel channel;

    private Replacement(Path target, Path temporary, FileChannel channel) {
        this.target = target;
        this.temporary = temporary;
        this.channel = channel;
    }

    /// Where the links from `path` end, or null if that is a pipe, a device or an open descriptor.
    static @Nullable Path regularFileAt(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            throw new IOException("it is a folder");
        }
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            return null;
        }
        Path file = path.toAbsolutePath();
        for (int links = 0; !file.startsWith("/proc") && !file.startsWith("/dev/fd"); links++) {
            if (!Files.isSymbolicLink(file)) {
                return file;
            }
            if (links == MOST_LINKS) {
                throw new IOException("its symbolic links form a loop");
            }
            file = file.resolveSibling(Files.readSymbolicLink(file));
        }
        return null;
    }

    static Replacement of(Path target) throws IOException {
        boolean exists = Files.exists(target);
        if (exists && !Files.isWritable(target)) {
            throw new AccessDeniedException(target.toString());
        }
        PosixFileAttributeView view = exists ? Files.getFileAttributeView(target, PosixFileAttributeView.class) : null;
        Path temporary = target.resolveSibling(
                ".sagitta-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
        PosixFileAttributes old = view == null ? null : view.readAttributes();
        UnfinishedFiles.add(temporary, target);
        try {
            FileChannel channel = old == null
                    ? FileChannel.open(temporary, NEW_FILE)
                    : FileChannel.open(temporary, NEW_FILE, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
            Replacement replacement = new Replacement(target, temporary, channel);
            if (old != null) {
                replacement.inherit(old);
            }
            return replacement;
        } catch (IOException | RuntimeException e) {
            UnfinishedFiles.remove(temporary);
            throw e;
        }
    }

    @Override
    public void write(ByteBuffer bytes) throws IOException {
        channel.write(bytes);
    }

    @Override
    public void commit() throws IOException {
        // Otherwise a power cut could leave neither the old contents nor the new.
        boolean replaces = Files.exists(target);
        if (replaces) {
            channel.force(false);
        }
        channel.close();
        FileChannel old = replaces ? keepOpen(target) : null;
        try {
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
            UnfinishedFiles.remove(temporary);
        } finally {
            if (old != null) {
                Thread.ofPlatform().daemon().name("sagitta-release").start(() -> ChannelStorage.close(old));
            }
        }
    }

    /// Whoever lets go of a replaced file last waits while its pages are freed, a quarter as long as writing took.
    /// Keeping it open through the rename leaves that to another thread.
    private static @Nullable FileChannel keepOpen(Path old) {
        try {
            boolean worthIt = ExecutionContext.current().threads() > 1
                    && old.getFileSystem().supportedFileAttributeViews().contains("unix")
                    && Files.size(old) > SLOW_TO_FREE;
            return worthIt ? FileChannel.open(old) : null;
        } catch (IOException _) {
            return null;
        }
    }

    @Override
    public void discard() throws IOException {
        try (channel) {
            Files.deleteIfExists(temporary);
            UnfinishedFiles.remove(temporary);
        }
    }

    private void inherit(PosixFileAttributes old) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(temporary, PosixFileAttributeView.class);
        try {
            view.setGroup(old.group());
            view.setOwner(old.owner());
        } catch (FileSystemException _) {
            // Only the superuser may give a file away.
        }
        try {
            view.setPermissions(old.permissions());
        } catch (FileSystemException _) {
            // This file system gives every file the same permissions.
        }
    }
}
