package dev.sagitta.query.internal.files;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.query.FolderOptions;
import dev.sagitta.query.ScanOptions;
import dev.sagitta.query.WriteMode;
import dev.sagitta.query.Written;
import dev.sagitta.query.internal.formats.FileFormats;
import dev.sagitta.query.internal.formats.FileKind;
import dev.sagitta.query.internal.formats.Outputs;
import dev.sagitta.type.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A folder that is being written: what it had, the subfolders of its partitions, and what is to go.
final class Destination {
    private final Path folder;
    private final Schema schema;
    private final FolderOptions options;
    private final @Nullable FileKind kind;
    private final Schema stored;
    private final Journal journal;
    private final List<DataFile> old;
    private final Collection<Path> leftovers;
    // For each folder that was looked at, the names in it by their lower case.
    private final Map<Path, Map<String, String>> names = new HashMap<>();
    private final Set<Path> newFolders = new LinkedHashSet<>();
    private final Map<List<@Nullable String>, PartitionWriter> writers = new LinkedHashMap<>();

    /// Refuses what it can before any row is made, and changes nothing yet.
    Destination(Path folder, Schema schema, FolderOptions options) {
        options.partitions().forEach(column -> PartitionValues.requireKey(schema.field(column)));
        if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS) && !Files.isDirectory(folder)) {
            throw new ArgumentException("it is a file or a broken link, not a folder").at(folder.toString());
        }
        this.folder = folder;
        this.schema = schema;
        this.options = options;
        this.kind = FileKind.of(options.format().ending());
        this.stored = Declaration.stored(schema, options.partitions());
        if (isText(kind) && stored.size() == 0) {
            throw new ArgumentException(kind + " needs a column that is not a partition column").at(folder.toString());
        }
        Outputs.requireWritable(folder, stored, options.format());
        this.journal = new Journal(folder, options.format().ending());
        Listing listing = Files.exists(folder) ? new Listing(folder, Glob.ALL) : null;
        this.old = listing == null ? List.of() : listing.files();
        this.leftovers = listing == null ? List.of() : listing.leftovers();
        for (Path missing = folder.toAbsolutePath();
                missing != null && Files.notExists(missing);
                missing = missing.getParent()) {
            newFolders.add(missing);
        }
        switch (options.mode()) {
            case CREATE -> {
                if (!old.isEmpty()) {
                    throw new ArgumentException("the folder already has files, such as "
                                    + folder.relativize(old.getFirst().path())
                                    + "; choose WriteMode.APPEND, REPLACE_PARTITIONS or OVERWRITE")
                            .at(folder.toString());
                }
            }
            case APPEND, REPLACE_PARTITIONS -> requireSameShape();
            case OVERWRITE -> old.forEach(this::requireRemovable);
        }
    }

    /// The writer of the partition with these values.
    PartitionWriter writer(List<@Nullable String> values) {
        return writers.computeIfAbsent(values, _ -> {
            Path partition = folder;
            for (int level = 0; level < values.size(); level++) {
                partition = subfolder(partition, options.partitions().get(level), values.get(level));
            }
            return new PartitionWriter(partition, stored, options, journal);
        });
    }

    /// Every writer must have finished.
    Written commit() {
        List<Path> replaced =
                new ArrayList<>(replaced().stream().map(this::requireRemovable).toList());
        if (writers.isEmpty() && replaced.size() == old.size()) {
            // A file without rows keeps the schema.
            PartitionWriter empty = writer(
                    Collections.<@Nullable String>nCopies(options.partitions().size(), null));
            empty.open();
            empty.finish();
        }
        if (options.mode() == WriteMode.OVERWRITE) {
            replaced.addAll(leftovers);
        }
        journal.commit(replaced);
        Set<Path> emptied = new HashSet<>();
        for (Path file : replaced) {
            for (Path above = file.getParent(); above != null && !above.equals(folder); above = above.getParent()) {
                emptied.add(above);
            }
        }
        removeEmpty(emptied);
        return new Written(writers.values().stream()
                .flatMap(writer -> writer.files().stream())
                .toList());
    }

    void rollBack() {
        writers.values().forEach(PartitionWriter::abort);
        journal.rollBack();
        removeEmpty(newFolders);
    }

    /// Some file systems ignore case, and a folder may be copied to one, so no two names differ only in that.
    private Path subfolder(Path parent, String column, @Nullable String value) {
        Map<String, String> taken = names.computeIfAbsent(parent, _ -> namesIn(parent));
        String name = Hive.folder(column, value, false);
        String first = taken.putIfAbsent(name.toLowerCase(Locale.ROOT), name);
        Path child = parent.resolve(first == null || first.equals(name) ? name : Hive.folder(column, value, true));
        if (!name.equals(first)) {
            newFolders.add(child.toAbsolutePath());
        }
        return child;
    }

    private Map<String, String> namesIn(Path parent) {
        Map<String, String> taken = new HashMap<>();
        if (Files.isDirectory(parent)) {
            Listing.children(parent, _ -> true).stream()
                    .map(Listing::name)
                    .forEach(name -> taken.put(name.toLowerCase(Locale.ROOT), name));
        }
        return taken;
    }

    private List<DataFile> replaced() {
        if (options.mode() != WriteMode.REPLACE_PARTITIONS) {
            return options.mode() == WriteMode.OVERWRITE ? old : List.of();
        }
        List<DataFile> inPartitions = Tables.withoutNotes(old).stream()
                .filter(file -> Hive.values(file).keySet().containsAll(options.partitions()))
                .toList();
        // Another writer may have spelled the same value in another way.
        List<List<@Nullable String>> columns = options.partitions().stream()
                .map(column -> PartitionValues.respell(
                        inPartitions.stream()
                                .<@Nullable String>map(file -> Hive.values(file).get(column))
                                .toList(),
                        schema.field(column).type()))
                .toList();
        return IntStream.range(0, inPartitions.size())
                .filter(file -> writers.containsKey(Partitioner.row(columns, file)))
                .mapToObj(inPartitions::get)
                .toList();
    }

    /// New files must not make the folder unreadable.
    private void requireSameShape() {
        List<DataFile> tables = Tables.withoutNotes(old);
        for (DataFile file : tables) {
            if (!mayMix(file)) {
                throw new ArgumentException("the new files would end in "
                                + options.format().ending() + ", and a folder of CSV or JSON must have no other format")
                        .at(file.path().toString());
            }
        }
        // The types of text widen to whatever is added.
        FileSource had = isText(kind) ? null : new FileSource(folder.toString(), tables, ScanOptions.defaults());
        for (DataFile file : tables) {
            List<String> columns = List.copyOf(Hive.values(file).keySet());
            if (!columns.equals(options.partitions())) {
                throw new ArgumentException(
                                "it is partitioned by " + columns + ", but the new rows by " + options.partitions())
                        .at(file.path().toString());
            }
        }
        if (had != null) {
            had.requireRoomFor(schema);
        }
    }

    private boolean mayMix(DataFile file) {
        FileKind named = Tables.named(file);
        boolean text = named == null ? new FileFormats(ReadOptions.defaults()).isText(file.path()) : named.isText();
        return named == kind || !(text || isText(kind));
    }

    private static boolean isText(@Nullable FileKind kind) {
        return kind != null && kind.isText();
    }

    /// Text may be the source of the rows, or no table at all, so only a write in its own format removes it.
    private Path requireRemovable(DataFile file) {
        List<FileKind> removable = Stream.of(FileKind.values())
                .filter(other -> other == kind || !other.isText())
                .toList();
        FileKind named = Tables.named(file);
        if (named == null
                || !removable.contains(named)
                || !file.folders().stream().allMatch(Hive::isPartition)
                || file.linked()) {
            String endings = removable.stream()
                    .flatMap(other -> other.endings().stream())
                    .collect(Collectors.joining(", "));
            throw new ArgumentException("nothing was written, as this file would have to go. This write removes only "
                            + "files that end in " + endings
                            + ", in the folder or its name=value subfolders, and follows no links")
                    .at(file.path().toString());
        }
        return file.path();
    }

    private static void removeEmpty(Set<Path> folders) {
        for (Path folder : folders.stream()
                .sorted(Comparator.comparingInt(Path::getNameCount).reversed())
                .toList()) {
            try {
                if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
                    Files.delete(folder);
                }
            } catch (IOException _) {
                // It has other files.
            }
        }
    }
}
