package dev.sagitta.query.internal.files;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.ipc.Ipc;
import dev.sagitta.ipc.IpcFormat;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.Table;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.Field;
import dev.sagitta.type.IntType;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import dev.sagitta.type.Types;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// The partition columns that a file was written with. It carries them in its schema's metadata, since folder names
/// have no types.
///
/// @param places where each column stood among all columns
record Declaration(List<Field> columns, Map<String, Integer> places) {
    static final String KEY = "sagitta:partitions";
    private static final Declaration NONE = new Declaration(List.of(), Map.of());

    /// The schema of the files in which rows of `schema` are kept.
    static Schema stored(Schema schema, List<String> partitions) {
        Metadata metadata = schema.metadata().without(KEY);
        if (!partitions.isEmpty()) {
            Metadata places = new Metadata(partitions.stream()
                    .map(name -> Map.entry(name, Integer.toString(schema.indexOf(name))))
                    .toList());
            try (Table none = Table.fromBatches(
                    new Schema(
                            partitions.stream()
                                    .map(schema::field)
                                    .map(Declaration::unordered)
                                    .toList(),
                            places),
                    List.of())) {
                metadata = metadata.with(KEY, Base64.getEncoder().encodeToString(Ipc.toBytes(none, IpcFormat.STREAM)));
            }
        }
        return new Schema(
                schema.fields().stream()
                        .filter(field -> !partitions.contains(field.name()))
                        .toList(),
                metadata);
    }

    static Declaration of(Schema stored) {
        return stored.metadata().get(KEY).map(Declaration::decode).orElse(NONE);
    }

    /// Folder names do not keep the order of a dictionary's entries.
    private static Field unordered(Field column) {
        return column.type() instanceof DictionaryType(IntType index, DataType values, boolean _)
                ? column.withType(Types.dictionary(index, values))
                : column;
    }

    private static Declaration decode(String text) {
        try (BatchStream none = Ipc.read(Base64.getDecoder().decode(text))) {
            Map<String, Integer> places = new HashMap<>();
            none.schema()
                    .metadata()
                    .entries()
                    .forEach(place -> places.put(place.getKey(), Integer.valueOf(place.getValue())));
            return new Declaration(none.schema().fields(), places);
        } catch (IllegalArgumentException | InvalidDataException _) {
            throw new InvalidDataException("its metadata \"" + KEY + "\" is damaged");
        }
    }
}
