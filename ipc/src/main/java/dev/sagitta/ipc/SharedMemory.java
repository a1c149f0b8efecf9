package dev.sagitta.ipc;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.io.IoFailures;
import dev.sagitta.table.Table;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.regex.Pattern;

/// Tables that one process publishes under a name, and that other processes of the same user map without copying.
///
/// ```java
/// Path path = SharedMemory.publish("trips", table);   // pyarrow: pa.ipc.open_file(pa.memory_map(path))
/// Table same = SharedMemory.open("trips");            // in any process
/// SharedMemory.unpublish("trips");
/// ```
///
/// A table is an uncompressed Arrow file in a private folder under `/dev/shm`, or under the temporary folder where
/// there is none. It stays until it is unpublished. Those who have it open keep their version through that, and
/// through a new `publish`.
public final class SharedMemory {
    private static final Pattern NAME = Pattern.compile("\\w[\\w.-]{0,199}");

    private SharedMemory() {}

    /// Replaces whatever had this name, in one step, and returns the file's path.
    public static Path publish(String name, Table table) {
        Path path = path(name);
        WriteOptions uncut = WriteOptions.defaults().withBatchBytes(Long.MAX_VALUE);
        try (IpcWriter writer = IpcWriter.open(path, table.schema(), IpcFormat.FILE, uncut)) {
            writer.write(table).finish();
        }
        return path;
    }

    public static Table open(String name) {
        return open(name, ReadOptions.defaults());
    }

    /// With [ReadOptions#trusted], this takes the same time for a table of any size.
    public static Table open(String name, ReadOptions options) {
        try (IpcFile file = IpcFile.map(path(name), options)) {
            return file.toTable();
        }
    }

    /// Returns whether anything had this name.
    public static boolean unpublish(String name) {
        Path path = path(name);
        try {
            return Files.deleteIfExists(path);
        } catch (IOException e) {
            throw IoFailures.writing(e).at(path.toString());
        }
    }

    /// The file that a name stands for, such as `/dev/shm/sagitta-ada/trips.arrow`.
    public static Path path(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new ArgumentException("the name of a shared table is up to 200 letters, digits, '_', '.' and '-', "
                    + "not starting with the last two, but got \"" + name + "\"");
        }
        Path memory = Path.of("/dev/shm");
        Path folder = (Files.isDirectory(memory) ? memory : Path.of(System.getProperty("java.io.tmpdir")))
                .resolve("sagitta-" + System.getProperty("user.name").replaceAll("[^\\w.-]", "_"));
        try {
            makePrivate(folder);
        } catch (IOException e) {
            throw IoFailures.writing(e).at(folder.toString());
        }
        return folder.resolve(name + ".arrow");
    }

    /// Anyone can make a folder of this name first, so one that exists must prove to be ours alone.
    private static void makePrivate(Path folder) throws IOException {
        if (!folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createDirectories(folder);
            return;
        }
        Set<PosixFilePermission> ownerOnly = PosixFilePermissions.fromString("rwx------");
        try {
            Files.createDirectory(folder, PosixFilePermissions.asFileAttribute(ownerOnly));
        } catch (FileAlreadyExistsException _) {
            PosixFileAttributes found =
                    Files.readAttributes(folder, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            Path ours = Files.createTempFile(requireNonNull(folder.getParent()), ".sagitta-", ".tmp");
            try {
                if (!found.isDirectory()
                        || !found.permissions().equals(ownerOnly)
                        || !found.owner().equals(Files.getOwner(ours))) {
                    throw new IOException("it is not a folder that belongs to this user alone");
                }
            } finally {
                Files.delete(ours);
            }
        }
    }
}
