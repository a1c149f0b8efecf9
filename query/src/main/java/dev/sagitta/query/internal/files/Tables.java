package dev.sagitta.query.internal.files;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.query.internal.formats.FileFormats;
import dev.sagitta.query.internal.formats.FileKind;
import dev.sagitta.text.Notice;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Tells the files of a folder that hold its table from the notes that lie beside them, since any text reads as CSV.
final class Tables {
    private static final Pattern DOCUMENT = Pattern.compile("(?i)(readme|licen[cs]e|changelog)(\\..*)?|.*\\.md");

    private Tables() {}

    /// The files that a scan of this path reads. A file's own name, or a glob with an ending, has chosen them already.
    static List<DataFile> find(Path path, FileFormats formats, Consumer<Notice> notices) {
        List<DataFile> all = Listing.find(path);
        if (all.getFirst().path().equals(path) || (Listing.name(path).contains(".") && !Files.exists(path))) {
            return all;
        }
        List<DataFile> files = withoutNotes(all);
        if (files.isEmpty()) {
            throw new ArgumentException("it has only notes, such as "
                            + Listing.name(all.getFirst().path()))
                    .at(path.toString());
        }
        requireAlike(files, formats);
        List<DataFile> doubtful = all.stream()
                .filter(file -> isPlainText(file) && !isDocument(file))
                .toList();
        if (!doubtful.isEmpty() && files.stream().noneMatch(Tables::isPlainText)) {
            notices.accept(new Notice(
                    Notice.Kind.ADJUSTED,
                    path + ": skipped " + Previews.counted(doubtful.size(), ".txt file") + ", such as "
                            + doubtful.getFirst().path() + "; a glob with their ending reads them"));
        }
        return files;
    }

    /// Without files such as a README, nor those that end in `.txt` unless no others are left.
    static List<DataFile> withoutNotes(List<DataFile> all) {
        List<DataFile> files = all.stream().filter(file -> !isDocument(file)).toList();
        return files.stream().allMatch(Tables::isPlainText)
                ? files
                : files.stream().filter(file -> !isPlainText(file)).toList();
    }

    static @Nullable FileKind named(DataFile file) {
        return FileKind.of(Listing.name(file.path()));
    }

    /// Text beside another format is more often a description of it, or the same rows again, than more rows.
    private static void requireAlike(List<DataFile> files, FileFormats formats) {
        List<String> kinds = Parallel.map(files.size(), index -> kind(files.get(index), formats));
        for (int index = 1; index < files.size(); index++) {
            if (!kinds.get(index).equals(kinds.getFirst())) {
                throw new ArgumentException("it is " + kinds.get(index) + ", but "
                                + files.getFirst().path() + " is " + kinds.getFirst()
                                + "; choose the files with a glob that has their ending")
                        .at(files.get(index).path().toString());
            }
        }
    }

    private static String kind(DataFile file, FileFormats formats) {
        FileKind named = named(file);
        if (named != null && named.isText()) {
            return named.toString();
        }
        return named == null && formats.isText(file.path()) ? "text without a table's ending" : "Arrow or Parquet";
    }

    private static boolean isDocument(DataFile file) {
        return named(file) == null
                && DOCUMENT.matcher(Listing.name(file.path())).matches();
    }

    private static boolean isPlainText(DataFile file) {
        return Listing.name(file.path()).toLowerCase(Locale.ROOT).endsWith(".txt");
    }
}
