package dev.sagitta.core.internal.io;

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
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/// A file that is written beside its target and renamed over it on success.
final class Replacement implements Sink.Target {
    private static final int MOST_LINKS = 40;
    private static final Set<OpenOption> NEW_FILE =
            Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.READ, StandardOpenOption.WRITE);
    private static final Set<Replacement> UNFINISHED = ConcurrentHashMap.newKeySet();

    static {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(Replacement::removeUnfinished, "sagitta-cleanup"));
        } catch (IllegalStateException _) {
            // The first write comes from another shutdown hook, which the JVM waits for.
        }
    }

    private final Path target;
    private final Path temporary;
    private final FileChannel channel;
    private boolean removed;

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
        FileChannel channel = old == null
                ? FileChannel.open(temporary, NEW_FILE)
                : FileChannel.open(temporary, NEW_FILE, PosixFilePermissions.asFileAttribute(Set.of()));
        Replacement replacement = new Replacement(target, temporary, channel);
        UNFINISHED.add(replacement);
        if (old != null) {
            replacement.inherit(old);
        }
        return replacement;
    }

    @Override
    public void write(ByteBuffer bytes) throws IOException {
        channel.write(bytes);
    }

    @Override
    public synchronized void commit() throws IOException {
        if (removed) {
            commitCopy();
            return;
        }
        // Otherwise a power cut could leave neither the old contents nor the new.
        if (Files.exists(target)) {
            channel.force(false);
        }
        channel.close();
        Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        UNFINISHED.remove(this);
    }

    @Override
    public void discard() throws IOException {
        try (channel) {
            UNFINISHED.remove(this);
            Files.deleteIfExists(temporary);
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

    /// A program may finish its file in a shutdown hook of its own, after ours. The open channel still has the bytes.
    private void commitCopy() throws IOException {
        Replacement copy = of(target);
        try (channel) {
            for (long done = 0; done < channel.size(); ) {
                done += channel.transferTo(done, channel.size() - done, copy.channel);
            }
            copy.commit();
        } finally {
            copy.discard();
        }
    }

    private static void removeUnfinished() {
        for (Replacement replacement : List.copyOf(UNFINISHED)) {
            replacement.remove();
        }
    }

    private synchronized void remove() {
        try {
            removed = Files.deleteIfExists(temporary);
        } catch (IOException _) {
            // The process is ending, and has no one to tell.
        }
    }
}
