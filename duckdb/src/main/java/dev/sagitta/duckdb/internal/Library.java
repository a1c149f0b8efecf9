package dev.sagitta.duckdb.internal;

import dev.sagitta.core.InputOutputException;
import dev.sagitta.core.SagittaException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Locale;

/// DuckDB's native library, which is unpacked from the jar of its JDBC driver.
public final class Library {
    private Library() {}

    /// In the user's cache, or in a private temporary folder where there is none to write to.
    public static synchronized Path file() {
        URL packed = Library.class.getClassLoader().getResource(resource());
        if (packed == null) {
            throw new SagittaException("DuckDB needs org.duckdb:duckdb_jdbc with the library " + resource());
        }
        try {
            URLConnection entry = packed.openConnection();
            Path cache = cache();
            return unpacked(entry, isUsable(cache) ? cache : temporary());
        } catch (IOException e) {
            throw new InputOutputException("cannot unpack DuckDB's library: " + e, e);
        }
    }

    private static Path unpacked(URLConnection entry, Path folder) throws IOException {
        long size = entry.getContentLengthLong();
        // The size tells releases apart.
        Path file = folder.resolve(System.mapLibraryName("duckdb-" + size));
        if (file.toFile().length() != size) {
            Path part = Files.createTempFile(folder, "duckdb", ".part");
            try (InputStream in = entry.getInputStream();
                    OutputStream out = Files.newOutputStream(part)) {
                in.transferTo(out);
                out.close();
                Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(part);
            }
        }
        if (!folder.equals(cache())) {
            file.toFile().deleteOnExit();
        }
        return file;
    }

    private static Path cache() {
        String chosen = System.getenv("XDG_CACHE_HOME");
        return chosen == null || chosen.isEmpty()
                ? Path.of(System.getProperty("user.home"), ".cache", "sagitta", "duckdb")
                : Path.of(chosen, "sagitta", "duckdb");
    }

    /// Code is loaded from the folder, so it must be the user's own, and closed to others.
    private static boolean isUsable(Path folder) {
        try {
            if (!folder.isAbsolute()) {
                return false;
            }
            Files.createDirectories(folder);
            if (!folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                return Files.isWritable(folder);
            }
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
            return Files.getOwner(folder).getName().equals(System.getProperty("user.name"));
        } catch (IOException _) {
            return false;
        }
    }

    private static Path temporary() throws IOException {
        Path folder = Files.createTempDirectory("sagitta-duckdb");
        folder.toFile().deleteOnExit();
        return folder;
    }

    private static String resource() {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        String processor = System.getProperty("os.arch");
        return "libduckdb_java.so_"
                + (system.startsWith("mac") ? "macos" : system.startsWith("windows") ? "windows" : system) + "_"
                + processor.replace("aarch64", "arm64").replace("x86_64", "amd64");
    }
}
