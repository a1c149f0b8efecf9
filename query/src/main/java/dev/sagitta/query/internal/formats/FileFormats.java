package dev.sagitta.query.internal.formats;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.io.Feed;
import dev.sagitta.core.internal.io.ForeignFormats;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.ipc.IpcFile;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.parquet.ParquetReadOptions;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.Table;
import dev.sagitta.text.TextReadOptions;
import dev.sagitta.type.Schema;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The one place that decides the format of an input: by its content, and only then by its name.
public final class FileFormats {
    private final IpcFiles ipc;
    private final ParquetFiles parquet;
    private final TextFiles text;

    /// Formats that read with these options.
    public FileFormats(
            ReadOptions general, @Nullable ParquetReadOptions forParquet, @Nullable TextReadOptions forText) {
        ipc = new IpcFiles(general);
        parquet = new ParquetFiles(general, forParquet);
        text = new TextFiles(general, forText);
    }

    public FileFormats(ReadOptions general) {
        this(general, null, null);
    }

    /// See [IpcFile#map(Path, ReadOptions)].
    public static Table map(Path file, ReadOptions options) {
        try (IpcFile mapped = IpcFile.map(file, options)) {
            return mapped.toTable();
        } catch (InvalidDataException e) {
            FileFormat format = new FileFormats(options).opening(file, (found, _) -> found);
            throw format instanceof IpcFiles
                    ? e
                    : new ArgumentException((format instanceof TextFiles ? "CSV and JSON" : "Parquet")
                                    + " cannot be mapped, as the values must be decoded;"
                                    + " use read, stream or scan, or convert it to .arrow")
                            .at(file.toString());
        }
    }

    /// Almost anything can pass for CSV, so a file that is named as Arrow or Parquet never does.
    public FileFormat of(Feed input, Origin origin) {
        FileKind named =
                origin.path() == null ? null : FileKind.of(origin.path().toString());
        boolean namedTyped = named != null && !named.isText();
        if (!namedTyped && text.recognises(input)) {
            return text;
        }
        if (ipc.recognises(input)) {
            return ipc;
        }
        if (parquet.recognises(input)) {
            return parquet;
        }
        if (text.isAskedFor() || (!namedTyped && (named != null || text.isUnusual()))) {
            return text;
        }
        // The oldest streams of Arrow have no mark, but start with a small size. Its reader says what else is wrong.
        byte[] first = input.peek(Integer.BYTES);
        if (namedTyped || (first.length == Integer.BYTES && first[Integer.BYTES - 1] == 0)) {
            return ipc;
        }
        String known = ForeignFormats.describeBinary(input.peek(ForeignFormats.HEAD_BYTES));
        String unknown = first.length == 0 ? "it is empty" : "it has bytes that text does not";
        throw new InvalidDataException(
                "this is not Arrow, Parquet, CSV or JSON: " + (known == null ? unknown : "it looks like " + known));
    }

    /// Whether a regular file would be read as CSV or JSON.
    public boolean isText(Path file) {
        return opening(file, (format, _) -> format instanceof TextFiles);
    }

    /// All of a file or pipe. That of text is read in one pass.
    public Table read(Path path) {
        return opening(path, (format, input) -> {
            if (format instanceof TextFiles || Files.isRegularFile(path)) {
                try (OpenFile file = format.open(input, new Origin(path))) {
                    return file.toTable();
                }
            }
            try (BatchStream pipe = format.stream(input, new Origin(path))) {
                return pipe.toTable();
            }
        });
    }

    /// The path may also be a pipe.
    public BatchStream stream(Path path) {
        return opening(path, (format, input) -> format.stream(input, new Origin(path)));
    }

    /// The path may also be a pipe, which is first copied.
    public OpenFile open(Path path) {
        return opening(path, (format, input) -> format.open(input, new Origin(path)));
    }

    /// Regular files, in the same order. Equal schemas are one object, and those of text come from all its files.
    public List<ScannedFile> inspect(List<Path> files) {
        Map<Schema, Schema> shared = new ConcurrentHashMap<>();
        UnaryOperator<ScannedFile> sharing = file ->
                new ScannedFile(shared.computeIfAbsent(file.schema(), own -> own), file.skipsRows(), file.reader());
        List<Optional<ScannedFile>> typed = Parallel.map(
                files.size(), index -> inspectTyped(files.get(index)).map(sharing));
        List<Path> others = IntStream.range(0, files.size())
                .filter(index -> typed.get(index).isEmpty())
                .mapToObj(files::get)
                .toList();
        Iterator<ScannedFile> texts = others.isEmpty()
                ? Collections.emptyIterator()
                : text.inspect(others).stream().map(sharing).iterator();
        return typed.stream().map(file -> file.orElseGet(texts::next)).toList();
    }

    private Optional<ScannedFile> inspectTyped(Path file) {
        return opening(
                file,
                (format, input) -> format instanceof TypedFormat typed
                        ? Optional.of(new ScannedFile(
                                typed.schema(input, new Origin(file)),
                                typed.skipsRows(),
                                (columns, conditions) -> typed.read(file, columns, conditions)))
                        : Optional.empty());
    }

    /// A pipe can be opened only once, so its format gets the same feed that showed it.
    private <T> T opening(Path path, BiFunction<FileFormat, Feed, T> work) {
        try (Scope scope = Scope.open()) {
            Feed input;
            FileFormat format;
            try {
                input = Feed.open(path, scope);
                format = of(input, new Origin(path));
            } catch (SagittaException e) {
                throw e.at(path.toString());
            }
            return work.apply(format, input);
        }
    }
}
