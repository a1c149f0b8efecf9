package dev.sagitta.query.internal.files;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.io.IoFailures;
import dev.sagitta.core.internal.loop.Parallel;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// Finds the files in and below a folder, on all threads. They come in order of name, with numbers by their value.
final class Listing {
    private final Collection<Path> leftovers = new ConcurrentLinkedQueue<>();
    private final List<DataFile> files;

    /// A folder on the way down.
    private record Place(Path path, List<String> names, boolean linked, Glob glob, Predicate<Path> abandoned) {}

    private record Entry(Path path, String name, String sortKey) {}

    Listing(Path folder, Glob glob) {
        files = inside(new Place(folder, List.of(), false, glob, Journal.abandonedAbove(folder)));
    }

    /// The files of a path that names a file, a folder or a glob. There is at least one.
    static List<DataFile> find(Path path) {
        int fixed = 0;
        while (fixed < path.getNameCount()
                && (!Glob.isPattern(path.getName(fixed)) || Files.exists(start(path, fixed + 1)))) {
            fixed++;
        }
        List<DataFile> files;
        if (fixed < path.getNameCount()) {
            files = new Listing(start(path, fixed), Glob.of(path.subpath(fixed, path.getNameCount()))).files;
        } else {
            BasicFileAttributes kind = attributes(path);
            files = kind.isDirectory()
                    ? new Listing(path, Glob.ALL).files
                    : List.of(file(path, kind, List.of(), false));
        }
        if (files.isEmpty()) {
            throw new ArgumentException(
                            fixed < path.getNameCount()
                                    ? "no file matches"
                                    : "the folder has no files, or only hidden ones")
                    .at(path.toString());
        }
        return files;
    }

    static List<Path> children(Path folder, DirectoryStream.Filter<Path> filter) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, filter)) {
            List<Path> children = new ArrayList<>();
            entries.forEach(children::add);
            return children;
        } catch (IOException e) {
            throw IoFailures.reading(e).at(folder.toString());
        } catch (DirectoryIteratorException e) {
            throw IoFailures.reading(requireNonNull(e.getCause())).at(folder.toString());
        }
    }

    static String name(Path path) {
        return String.valueOf(path.getFileName());
    }

    List<DataFile> files() {
        return files;
    }

    /// What writes that were killed have left.
    Collection<Path> leftovers() {
        return leftovers;
    }

    private List<DataFile> inside(Place folder) {
        List<Path> children = children(folder.path, _ -> true);
        Predicate<Path> abandoned = Journal.abandoned(children, folder.abandoned);
        List<Entry> entries = new ArrayList<>();
        for (Path child : children) {
            String name = name(child);
            if (Journal.isOwn(name) || abandoned.test(child)) {
                leftovers.add(child);
            } else if (!isHidden(child, name)) {
                entries.add(new Entry(child, name, sortKey(name)));
            }
        }
        entries.sort(Comparator.comparing(Entry::sortKey).thenComparing(Entry::name));
        return Parallel.map(entries.size(), index -> visit(entries.get(index), folder, abandoned)).stream()
                .flatMap(List::stream)
                .toList();
    }

    private List<DataFile> visit(Entry entry, Place parent, Predicate<Path> abandoned) {
        Glob glob = parent.glob.after(requireNonNull(entry.path.getFileName()));
        if (glob.isDead()) {
            return List.of();
        }
        BasicFileAttributes own = attributes(entry.path, LinkOption.NOFOLLOW_LINKS);
        if (own.isSymbolicLink() && !glob.isMatched() && Files.notExists(entry.path)) {
            return List.of();
        }
        // The system's limit on the links in one path ends a loop of them with an error.
        BasicFileAttributes kind = own.isSymbolicLink() ? attributes(entry.path) : own;
        if (!kind.isDirectory()) {
            return glob.isMatched() ? List.of(file(entry.path, kind, parent.names, parent.linked)) : List.of();
        }
        if (Hive.isPartition(entry.name) && !isDecoded(entry)) {
            throw new InvalidDataException("its name is not text in the system's encoding, "
                            + System.getProperty("native.encoding") + "; if it is UTF-8, run with LC_ALL=C.UTF-8")
                    .at(entry.path.toString());
        }
        List<String> names =
                Stream.concat(parent.names.stream(), Stream.of(entry.name)).toList();
        return inside(new Place(entry.path, names, parent.linked || own.isSymbolicLink(), glob, abandoned));
    }

    /// Java decodes names by the locale, and turns all that it cannot decode into the same letter.
    private static boolean isDecoded(Entry entry) {
        try {
            return entry.name.indexOf('\uFFFD') < 0 || entry.path.equals(entry.path.resolveSibling(entry.name));
        } catch (InvalidPathException _) {
            return false;
        }
    }

    /// A partition column may well be called `_day`.
    private static boolean isHidden(Path path, String name) {
        return name.startsWith(".") || (name.startsWith("_") && !(Hive.isPartition(name) && Files.isDirectory(path)));
    }

    /// The name with each number's length before it, and without leading zeros.
    private static String sortKey(String name) {
        StringBuilder key = new StringBuilder();
        for (int at = 0, end; at < name.length(); at = end) {
            end = at;
            while (end < name.length() && name.charAt(end) >= '0' && name.charAt(end) <= '9') {
                at += at == end && name.charAt(end) == '0' ? 1 : 0;
                end++;
            }
            key.append('0').append((char) (end - at)).append(name, at, end);
            if (end < name.length()) {
                key.append(name.charAt(end++));
            }
        }
        return key.toString();
    }

    private static DataFile file(Path path, BasicFileAttributes kind, List<String> folders, boolean linked) {
        if (!kind.isRegularFile()) {
            throw new ArgumentException("a pipe or device cannot be scanned by its path; scan a stream of it")
                    .at(path.toString());
        }
        return new DataFile(path, kind.size(), folders, linked);
    }

    private static BasicFileAttributes attributes(Path path, LinkOption... links) {
        try {
            return Files.readAttributes(path, BasicFileAttributes.class, links);
        } catch (IOException e) {
            throw IoFailures.reading(e).at(path.toString());
        }
    }

    /// The first names of a path.
    private static Path start(Path path, int names) {
        Path start =
                Objects.requireNonNullElse(path.getRoot(), path.getFileSystem().getPath(""));
        return names == 0 ? start : start.resolve(path.subpath(0, names));
    }
}
