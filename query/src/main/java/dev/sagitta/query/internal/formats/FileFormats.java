package dev.sagitta.query.internal.formats;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.io.Feed;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.ipc.IpcFile;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.ipc.WriteOptions;
import dev.sagitta.parquet.ParquetReadOptions;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.BatchWriter;
import dev.sagitta.table.Table;
import dev.sagitta.table.WriteFormat;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The one place that decides a file's format: that of an input by its content, and of an output by its ending.
public final class FileFormats {
    private static final FileFormats DEFAULTS = new FileFormats(ReadOptions.defaults(), null);

    // The first also takes what none recognises, as its oldest streams have no mark, and it says what is wrong.
    private final List<FileFormat> all;

    /// What a scan needs to know of a file before it reads it.
    public record Found(FileFormat format, Schema schema) {}

    /// FileFormats that read with these options.
    public FileFormats(ReadOptions general, @Nullable ParquetReadOptions parquet) {
        all = List.of(new IpcFiles(general), new ParquetFiles(general, parquet));
    }

    public static List<String> endings() {
        return DEFAULTS.all.stream()
                .flatMap(format -> format.endings().stream())
                .toList();
    }

    /// The format in which a file of this name is written.
    public static FileFormat forOutput(Path file) {
        FileFormat format = byEnding(file.toString());
        if (format == null) {
            throw new ArgumentException(
                            "the name must end in .arrow or .feather for an Arrow file, .arrows for a stream,"
                                    + " or .parquet")
                    .at(file.toString());
        }
        return format;
    }

    /// Refuses options that belie the name of a folder, and types that their format cannot hold.
    public static void requireWritable(Path path, Schema schema, WriteFormat how) {
        requireAgreement(path, how);
        try {
            how.open(Channels.newChannel(OutputStream.nullOutputStream()), schema)
                    .abort();
        } catch (SagittaException e) {
            throw e.at(path.toString());
        }
    }

    /// A writer of a file that keeps `besides`: in IPC's footer unless the options have some, or else with the schema.
    public static BatchWriter writer(Path file, Schema schema, Metadata besides, WriteFormat how) {
        requireAgreement(file, how);
        if (how instanceof WriteOptions ipc) {
            return (ipc.metadata().isEmpty() ? ipc.withMetadata(besides) : ipc).open(file, schema);
        }
        Stream<Map.Entry<String, String>> more = besides.entries().stream()
                .filter(entry -> schema.metadata().get(entry.getKey()).isEmpty());
        Metadata both = new Metadata(
                Stream.concat(schema.metadata().entries().stream(), more).toList());
        return how.open(file, schema.withMetadata(both));
    }

    /// See [IpcFile#map(Path, ReadOptions)].
    public static Table map(Path file, ReadOptions options) {
        try (IpcFile mapped = IpcFile.map(file, options)) {
            return mapped.toTable();
        } catch (InvalidDataException e) {
            FileFormat format = DEFAULTS.opening(file, (found, _) -> found);
            throw format instanceof IpcFiles
                    ? e
                    : new ArgumentException(format.name() + " cannot be mapped, as its values must be decoded;"
                                    + " use read, stream or scan, or convert it to .arrow")
                            .at(file.toString());
        }
    }

    public FileFormat of(Feed input) {
        for (FileFormat format : all) {
            if (format.recognises(input)) {
                return format;
            }
        }
        return all.getFirst();
    }

    /// The path may also be a pipe.
    public BatchStream stream(Path path) {
        return opening(path, (format, input) -> format.stream(input, new Origin(path)));
    }

    /// The path may also be a pipe, which is first copied.
    public OpenFile open(Path path) {
        return opening(path, (format, input) -> format.open(input, new Origin(path)));
    }

    public Found inspect(Path file) {
        return opening(file, (format, input) -> new Found(format, format.schema(input, new Origin(file))));
    }

    static <E extends Enum<E>> SequencedMap<String, WriteFormat> byName(
            List<E> choices, Function<E, WriteFormat> options) {
        SequencedMap<String, WriteFormat> named = new LinkedHashMap<>();
        for (E choice : choices) {
            named.put(choice.name().toLowerCase(Locale.ROOT), options.apply(choice));
        }
        return named;
    }

    /// A pipe can be opened only once, so its format gets the same feed that showed it.
    private <T> T opening(Path path, BiFunction<FileFormat, Feed, T> work) {
        try (Scope scope = Scope.open()) {
            Feed input;
            FileFormat format;
            try {
                input = Feed.open(path, scope);
                format = of(input);
            } catch (SagittaException e) {
                throw e.at(path.toString());
            }
            return work.apply(format, input);
        }
    }

    private static void requireAgreement(Path path, WriteFormat how) {
        FileFormat named = byEnding(path.toString());
        FileFormat given = byEnding(how.ending());
        if (named != null && !named.equals(given)) {
            throw new ArgumentException("the name calls for " + named.name() + ", but the options are for "
                            + (given == null ? how.ending() + " files" : given.name()) + "; give "
                            + named.writing().getClass().getSimpleName() + " as the format, or change the name")
                    .at(path.toString());
        }
    }

    private static @Nullable FileFormat byEnding(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return DEFAULTS.all.stream()
                .filter(format -> format.endings().stream().anyMatch(lower::endsWith))
                .findFirst()
                .orElse(null);
    }
}
