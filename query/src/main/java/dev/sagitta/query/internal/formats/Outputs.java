package dev.sagitta.query.internal.formats;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.ipc.Compression;
import dev.sagitta.ipc.WriteOptions;
import dev.sagitta.parquet.ParquetCompression;
import dev.sagitta.parquet.ParquetWriteOptions;
import dev.sagitta.table.BatchWriter;
import dev.sagitta.table.WriteFormat;
import dev.sagitta.text.CsvWriteOptions;
import dev.sagitta.text.JsonWriteOptions;
import dev.sagitta.text.TextCompression;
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
        if (kind == null) {
            throw new ArgumentException(
                            "the name must end in .arrow or .feather for an Arrow file, .arrows for a stream, .parquet,"
                                    + " or .csv, .tsv, .jsonl, .ndjson or .json with or without .gz or .zst")
                    .at(file.toString());
        }
        return kind;
    }

    /// How a file of this name is written.
    public static WriteFormat defaults(Path file) {
        return fitted(file, defaults(kindOf(file)));
    }

    /// The defaults with each kind of compression, by its name in lower case.
    public static SequencedMap<String, WriteFormat> compressions(Path file) {
        return switch (defaults(file)) {
            case WriteOptions ipc -> byName(Compression.values(), ipc::withCompression);
            case ParquetWriteOptions parquet -> byName(ParquetCompression.values(), parquet::withCompression);
            case CsvWriteOptions csv -> byName(TextCompression.values(), csv::withCompression);
            case WriteFormat json -> byName(TextCompression.values(), ((JsonWriteOptions) json)::withCompression);
        };
    }

    /// The options with what the name of a file adds where they have their defaults. It refuses a contradiction.
    public static WriteFormat fitted(Path file, WriteFormat how) {
        requireAgreement(file, how);
        String name = FileKind.unpacked(file.toString().toLowerCase(Locale.ROOT));
        return switch (how) {
            case WriteOptions _, ParquetWriteOptions _ -> how;
            case CsvWriteOptions csv -> {
                boolean tabs = name.endsWith(".tsv");
                if (tabs && csv.separator() != ',' && csv.separator() != '\t') {
                    throw contradiction(file, "tabs", "the separator " + Escapes.quoted("" + csv.separator()));
                }
                yield (tabs ? csv.withSeparator('\t') : csv).withCompression(compression(file, csv.compression()));
            }
            case JsonWriteOptions json -> {
                if (json.array() && (name.endsWith(".jsonl") || name.endsWith(".ndjson"))) {
                    throw contradiction(file, "JSON Lines", "an array");
                }
                yield json.withArray(json.array() || name.endsWith(".json"))
                        .withCompression(compression(file, json.compression()));
            }
            default -> how;
        };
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
        WriteFormat fitted = fitted(file, how);
        if (fitted instanceof WriteOptions ipc) {
            return (ipc.metadata().isEmpty() ? ipc.withMetadata(besides) : ipc).open(file, schema);
        }
        return fitted.open(file, withMetadata(schema, besides));
    }

    /// The schema's own keys come first, and win.
    public static Schema withMetadata(Schema schema, Metadata besides) {
        Stream<Map.Entry<String, String>> more = besides.entries().stream()
                .filter(entry -> schema.metadata().get(entry.getKey()).isEmpty());
        return schema.withMetadata(new Metadata(
                Stream.concat(schema.metadata().entries().stream(), more).toList()));
    }

    private static WriteFormat defaults(FileKind kind) {
        return switch (kind) {
            case IPC -> WriteOptions.defaults();
            case PARQUET -> ParquetWriteOptions.defaults();
            case CSV -> CsvWriteOptions.defaults();
            case JSON -> JsonWriteOptions.defaults();
        };
    }

    private static TextCompression compression(Path file, TextCompression given) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        TextCompression named = Stream.of(TextCompression.GZIP, TextCompression.ZSTD)
                .filter(kind -> name.endsWith(kind.ending()))
                .findFirst()
                .orElse(TextCompression.NONE);
        if (given == TextCompression.NONE || given == named) {
            return named;
        }
        if (named == TextCompression.NONE && FileKind.of(name) == null) {
            return given;
        }
        throw contradiction(file, named == TextCompression.NONE ? "no compression" : named.ending(), given.ending());
    }

    private static SagittaException contradiction(Path file, String named, String given) {
        return new ArgumentException(
                        "the name calls for " + named + ", but the options are for " + given + "; change one of them")
                .at(file.toString());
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
