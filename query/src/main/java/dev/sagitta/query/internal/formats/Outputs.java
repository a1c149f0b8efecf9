package dev.sagitta.query.internal.formats;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.ipc.Compression;
import dev.sagitta.ipc.WriteOptions;
import dev.sagitta.parquet.ParquetCompression;
import dev.sagitta.parquet.ParquetWriteOptions;
import dev.sagitta.table.BatchWriter;
import dev.sagitta.table.WriteFormat;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.stream.Stream;

/// The one place that decides the format of an output: by its ending.
public final class Outputs {
    private Outputs() {}

    public static FileKind kindOf(Path file) {
        FileKind kind = FileKind.of(file.toString());
        if (kind == null || kind.isText()) {
            throw new ArgumentException(
                            "the name must end in .arrow or .feather for an Arrow file, .arrows for a stream,"
                                    + " or .parquet")
                    .at(file.toString());
        }
        return kind;
    }

    /// How a file of this name is written.
    public static WriteFormat defaults(Path file) {
        return defaults(kindOf(file));
    }

    /// The defaults with each kind of compression, by its name in lower case.
    public static SequencedMap<String, WriteFormat> compressions(Path file) {
        return kindOf(file) == FileKind.IPC
                ? byName(Compression.values(), WriteOptions.defaults()::withCompression)
                : byName(ParquetCompression.values(), ParquetWriteOptions.defaults()::withCompression);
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

    private static WriteFormat defaults(FileKind kind) {
        return kind == FileKind.IPC ? WriteOptions.defaults() : ParquetWriteOptions.defaults();
    }

    private static <E extends Enum<E>> SequencedMap<String, WriteFormat> byName(
            E[] choices, Function<E, WriteFormat> options) {
        SequencedMap<String, WriteFormat> named = new LinkedHashMap<>();
        for (E choice : choices) {
            named.put(choice.name().toLowerCase(Locale.ROOT), options.apply(choice));
        }
        return named;
    }

    private static void requireAgreement(Path path, WriteFormat how) {
        FileKind named = FileKind.of(path.toString());
        FileKind given = FileKind.of(how.ending());
        if (named != null && named != given) {
            throw new ArgumentException("the name calls for " + named + ", but the options are for "
                            + (given == null ? how.ending() + " files" : given) + "; give "
                            + defaults(named).getClass().getSimpleName() + " as the format, or change the name")
                    .at(path.toString());
        }
    }
}
