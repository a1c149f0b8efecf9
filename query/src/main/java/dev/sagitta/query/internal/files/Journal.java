package dev.sagitta.query.internal.files;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.InputOutputException;
import dev.sagitta.core.internal.io.IoFailures;
import dev.sagitta.core.internal.loop.Parallel;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Makes the files of one write appear, and those that they replace vanish, in one step for Sagitta's readers.
///
/// Files are written under hidden names. While they get their real ones, a marker says to ignore them. Renaming that
/// marker commits the write: it then says to ignore the old files that it lists, until they have been removed.
final class Journal {
    private static final String OWN = ".sagitta-write-";
    private static final String PENDING = ".pending";
    private static final String COMMITTED = ".committed";
    private static final String SEPARATOR = "\0";
    private static final AtomicLong LAST_START = new AtomicLong();

    private final Path folder;
    private final String ending;
    // It starts with the time, so that appended files come after the older ones.
    private final String id = LAST_START.updateAndGet(last -> Math.max(last + 1, System.currentTimeMillis())) + "-"
            + ThreadLocalRandom.current().nextInt(100_000_000, 1_000_000_000);
    private final Map<Path, Path> hiddenByFile = new ConcurrentHashMap<>();
    private boolean committed;

    Journal(Path folder, String ending) {
        this.folder = folder;
        this.ending = ending;
    }

    static boolean isOwn(String name) {
        return name.startsWith(OWN);
    }

    /// Adds the files that the markers among these siblings say to ignore.
    static Predicate<Path> abandoned(List<Path> siblings, Predicate<Path> others) {
        Predicate<Path> abandoned = others;
        for (Path marker : siblings) {
            String name = Listing.name(marker);
            if (isOwn(name) && name.endsWith(PENDING)) {
                String start = prefix(name.substring(OWN.length(), name.length() - PENDING.length()));
                abandoned = abandoned.or(file -> Listing.name(file).startsWith(start));
            } else if (isOwn(name) && name.endsWith(COMMITTED)) {
                Set<Path> replaced = listedIn(marker);
                abandoned = abandoned.or(file -> replaced.contains(whole(file)));
            }
        }
        return abandoned;
    }

    /// For a listing that starts inside a partition, whose markers are further up.
    static Predicate<Path> abandonedAbove(Path folder) {
        Path parent = whole(folder).getParent();
        return parent == null || !Hive.isPartition(Listing.name(whole(folder))) || !Files.isReadable(parent)
                ? _ -> false
                : abandoned(Listing.children(parent, child -> isOwn(Listing.name(child))), abandonedAbove(parent));
    }

    /// The name that a partition's file of this number will have.
    Path file(Path partition, int number) {
        String digits = Integer.toString(number);
        return partition.resolve(prefix(id) + "0".repeat(Math.max(0, 5 - digits.length())) + digits + ending);
    }

    /// Where to write a file until the commit. From any thread.
    Path stage(Path file) {
        return hiddenByFile.computeIfAbsent(
                file, _ -> file.resolveSibling(OWN + Listing.name(file).replace(ending, ".tmp")));
    }

    /// Puts the new files in the place of the old ones.
    void commit(List<Path> old) {
        List<Path> files = List.copyOf(hiddenByFile.keySet());
        // Otherwise a power cut could leave neither the old rows nor the new.
        forEach(old.isEmpty() ? List.of() : files, file -> {
            try (SeekableByteChannel channel = Files.newByteChannel(stage(file))) {
                if (channel instanceof FileChannel onDisk) {
                    onDisk.force(false);
                }
            }
        });
        forEach(old, file -> {
            if (!Files.isWritable(requireNonNull(whole(file).getParent()))) {
                throw new AccessDeniedException(file.toString());
            }
        });
        String listed = old.stream()
                .map(file -> whole(folder).relativize(whole(file)).toString())
                .collect(Collectors.joining(SEPARATOR));
        forEach(List.of(marker(PENDING)), marker -> Files.writeString(marker, listed));
        forEach(files, file -> Files.move(stage(file), file, StandardCopyOption.ATOMIC_MOVE));
        Partitioner.checkCancelled();
        forEach(
                List.of(marker(PENDING)),
                marker -> Files.move(marker, marker(COMMITTED), StandardCopyOption.ATOMIC_MOVE));
        committed = true;
        try {
            // An earlier marker goes only after the files that it hides.
            forEach(old.stream().filter(file -> !isOwn(Listing.name(file))).toList(), Files::deleteIfExists);
            forEach(old.stream().filter(file -> isOwn(Listing.name(file))).toList(), Files::deleteIfExists);
            forEach(List.of(marker(COMMITTED)), Files::deleteIfExists);
        } catch (InputOutputException e) {
            throw e.at("the new files are in place, but an old one could not be removed");
        }
    }

    /// Removes the new files, unless they were committed.
    void rollBack() {
        if (!committed) {
            forEach(List.copyOf(hiddenByFile.values()), Journal::remove);
            forEach(List.copyOf(hiddenByFile.keySet()), Journal::remove);
            forEach(List.of(marker(PENDING)), Journal::remove);
        }
    }

    private Path marker(String state) {
        return folder.resolve(OWN + id + state);
    }

    private static String prefix(String id) {
        return "part-" + id + "-";
    }

    /// The file may never have been made, nor even its folder.
    private static void remove(Path file) throws IOException {
        if (Files.exists(file)) {
            Files.delete(file);
        }
    }

    private static Set<Path> listedIn(Path marker) {
        try {
            return Stream.of(Files.readString(marker).split(SEPARATOR))
                    .map(whole(marker)::resolveSibling)
                    .collect(Collectors.toSet());
        } catch (NoSuchFileException _) {
            return Set.of();
        } catch (IOException e) {
            throw IoFailures.reading(e).at(marker.toString());
        }
    }

    private static Path whole(Path path) {
        return path.toAbsolutePath().normalize();
    }

    private interface Change {
        void apply(Path file) throws IOException;
    }

    private static void forEach(List<Path> files, Change change) {
        Parallel.forEach(files.size(), index -> {
            try {
                change.apply(files.get(index));
            } catch (IOException e) {
                throw IoFailures.writing(e).at(files.get(index).toString());
            }
        });
    }
}
