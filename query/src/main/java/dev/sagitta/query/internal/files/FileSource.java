package dev.sagitta.query.internal.files;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Source;
import dev.sagitta.compute.internal.cast.Extensions;
import dev.sagitta.compute.internal.expression.Evaluation;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.query.ScanOptions;
import dev.sagitta.query.internal.formats.FileFormats;
import dev.sagitta.query.internal.formats.ScannedFile;
import dev.sagitta.query.internal.plan.Unification;
import dev.sagitta.query.internal.plan.Widening;
import dev.sagitta.text.TextReadOptions;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;
import dev.sagitta.type.Types;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Files under one schema: their own columns, those that their folders name, and perhaps one with their paths.
public final class FileSource implements Source {
    private final String name;
    private final List<DataFile> files;
    private final List<ScannedFile> scanned;
    private final List<Schema> schemas;
    private final List<Declaration> declarations = new ArrayList<>();
    // The columns that have one value for each file, as text.
    private final Map<String, List<@Nullable String>> constants = new LinkedHashMap<>();
    // The partition columns that the options for text give a type, as text cannot declare them.
    private final Map<String, Field> given;
    private final Set<String> storedColumns;
    private final Schema schema;

    FileSource(String name, List<DataFile> files, ScanOptions options) {
        this.name = name;
        this.files = files;
        List<Map<String, @Nullable String>> partitions =
                Parallel.map(files.size(), index -> Hive.values(files.get(index)));
        this.given = options.text().schema().fields().stream()
                .filter(field -> partitions.stream().anyMatch(values -> values.containsKey(field.name())))
                .collect(Collectors.toMap(Field::name, field -> field));
        // Programs write such files, and no spreadsheet has padded them: a row of nulls at the end is a row.
        boolean parts = partitions.stream().noneMatch(Map::isEmpty)
                || files.stream().allMatch(file -> Listing.name(file.path()).startsWith("part-"));
        TextReadOptions text = options.text().withoutTypes(given.keySet());
        this.scanned = formats(options.withText(parts ? text.withKeepEmptyRows(true) : text))
                .inspect(files.stream().map(DataFile::path).toList());
        this.schemas = scanned.stream().map(ScannedFile::schema).toList();
        Unification stored = new Unification();
        Set<Schema> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int index = 0; index < files.size(); index++) {
            if (seen.add(schemas.get(index))) {
                declarations.add(declaration(index));
                stored.add(schemas.get(index), files.get(index).path().toString());
            }
            for (Map.Entry<String, @Nullable String> value :
                    partitions.get(index).entrySet()) {
                constants
                        .computeIfAbsent(value.getKey(), _ -> Arrays.asList(new String[files.size()]))
                        .set(index, value.getValue());
            }
        }
        this.storedColumns = Set.copyOf(stored.schema().names());
        List<Field> fields = withPartitions(stored.schema().fields());
        String fileColumn = options.fileColumn();
        if (fileColumn != null) {
            if (storedColumns.contains(fileColumn) || constants.containsKey(fileColumn)) {
                throw new ArgumentException("the file column cannot be called \"" + fileColumn
                                + "\", as the data has such a column")
                        .at(name);
            }
            constants.put(
                    fileColumn,
                    files.stream()
                            .<@Nullable String>map(file -> file.path().toString())
                            .toList());
            fields.add(Field.notNull(fileColumn, Types.string()));
        }
        this.schema = new Schema(fields, stored.schema().metadata().without(Declaration.KEY));
    }

    public static FileSource of(List<Path> paths, ScanOptions options) {
        if (paths.isEmpty()) {
            throw new ArgumentException("a scan needs at least one path");
        }
        String name = paths.getFirst() + (paths.size() == 1 ? "" : " and " + (paths.size() - 1) + " more");
        FileFormats formats = formats(options);
        return new FileSource(
                name,
                paths.stream()
                        .flatMap(path ->
                                Tables.find(path, formats, options.text().notices()).stream())
                        .toList(),
                options);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public boolean skipsRows() {
        return !storedColumns.containsAll(constants.keySet())
                || scanned.stream().anyMatch(ScannedFile::skipsRows);
    }

    @Override
    public Reading read(List<String> columns, List<Expression> conditions) {
        Schema wanted = new Schema(columns.stream().map(schema::field).toList(), schema.metadata());
        try (Scope scratch = Scope.open()) {
            Map<String, ArrayData> values = new HashMap<>();
            columns.stream()
                    .filter(constants::containsKey)
                    .forEach(column -> values.put(column, constant(column, scratch)));
            IdentityHashMap<Schema, Conforming> ways = new IdentityHashMap<>();
            Iterator<FileReading.Input> inputs = passing(conditions).stream()
                    .mapToObj(index -> new FileReading.Input(
                            files.get(index),
                            scanned.get(index).reader(),
                            index,
                            ways.computeIfAbsent(
                                    schemas.get(index),
                                    own -> new Conforming(own, schema, wanted, conditions, values))))
                    .toList()
                    .iterator();
            return new FileReading(inputs, values.values());
        }
    }

    @Override
    public String toString() {
        return files.size() == 1 ? name : name + " (" + Previews.counted(files.size(), "file") + ")";
    }

    /// Fails unless files of these rows can be scanned with those that are there.
    void requireRoomFor(Schema rows) {
        Unification both = new Unification();
        both.add(schema, name);
        both.add(
                Schema.of(
                        rows.fields().stream().filter(field -> !couldBe(field)).toList()),
                "the new rows");
    }

    private static FileFormats formats(ScanOptions options) {
        return new FileFormats(
                ReadOptions.defaults().withValidation(options.validation()), options.parquet(), options.text());
    }

    /// Whether this is a column whose type is only a guess from its folders, and they may as well mean this one.
    private boolean couldBe(Field column) {
        List<@Nullable String> values = constants.get(column.name());
        return values != null
                && !storedColumns.contains(column.name())
                && declared(column.name()).isEmpty()
                && PartitionValues.stayApart(values, column.type());
    }

    private Declaration declaration(int file) {
        try {
            return Declaration.of(schemas.get(file));
        } catch (SagittaException e) {
            throw e.at(files.get(file).path().toString());
        }
    }

    /// A partition column goes back to where it was when it was written, or else to the end.
    private List<Field> withPartitions(List<Field> stored) {
        List<Field> fields = new ArrayList<>(stored);
        fields.replaceAll(field -> constants.containsKey(field.name()) ? widened(field) : field);
        Map<String, Integer> places = new LinkedHashMap<>();
        declarations.reversed().forEach(declaration -> places.putAll(declaration.places()));
        constants.keySet().forEach(column -> places.putIfAbsent(column, Integer.MAX_VALUE));
        places.keySet().removeAll(storedColumns);
        // A scan that starts inside a partition lacks the columns of the folders above.
        int lacking = 0;
        for (Map.Entry<String, Integer> place :
                places.entrySet().stream().sorted(Map.Entry.comparingByValue()).toList()) {
            if (constants.containsKey(place.getKey())) {
                fields.add(Math.clamp(place.getValue() - lacking, 0, fields.size()), partition(place.getKey()));
            } else {
                lacking++;
            }
        }
        fields.replaceAll(field -> given.getOrDefault(field.name(), field));
        return fields;
    }

    /// The partition column as each writer gave it.
    private List<Field> declared(String column) {
        return declarations.stream()
                .flatMap(each -> each.columns().stream())
                .filter(field -> field.name().equals(column))
                .toList();
    }

    /// A column that some files have themselves must also hold what the folders of the others say.
    private Field widened(Field stored) {
        return stored.withType(declared(stored.name()).stream()
                .map(Field::type)
                .reduce(stored.type(), (a, b) -> Objects.requireNonNullElse(Widening.of(a, b), a)));
    }

    private Field partition(String column) {
        List<Field> declared = declared(column);
        List<@Nullable String> values = requireNonNull(constants.get(column));
        if (declared.isEmpty()) {
            return Field.of(column, PartitionValues.typeOf(values, null));
        }
        // Text holds what writers that disagree have in common.
        DataType type = declared.stream()
                .map(Field::type)
                .reduce((a, b) -> Objects.requireNonNullElse(Widening.of(a, b), Types.string()))
                .orElseThrow();
        boolean nullable =
                declared.stream().anyMatch(Field::nullable) || values.stream().anyMatch(Objects::isNull);
        return declared.getFirst()
                .withType(PartitionValues.typeOf(values, type))
                .withNullable(nullable);
    }

    /// A value for each file. It is null where the file has the column itself.
    private ArrayData constant(String column, Scope scope) {
        List<@Nullable String> values = new ArrayList<@Nullable String>(requireNonNull(constants.get(column)));
        for (int file = 0; storedColumns.contains(column) && file < files.size(); file++) {
            values.set(file, schemas.get(file).names().contains(column) ? null : values.get(file));
        }
        try {
            DataType type = schema.field(column).type();
            return values.stream().allMatch(Objects::isNull)
                    ? Gather.nulls(type, files.size(), scope)
                    : PartitionValues.parse(values, type, scope);
        } catch (SagittaException e) {
            throw e.at(name + ", the folders of \"" + column + "\"");
        }
    }

    /// The files that the conditions do not rule out.
    private BitSet passing(List<Expression> conditions) {
        BitSet passing = new BitSet();
        passing.set(0, files.size());
        for (Expression condition : conditions) {
            List<String> columns = List.copyOf(condition.columns());
            if (columns.isEmpty()
                    || !constants.keySet().containsAll(columns)
                    || columns.stream().anyMatch(storedColumns::contains)) {
                continue;
            }
            Schema used = Schema.of(columns.stream().map(schema::field).toList());
            try (Scope scratch = Scope.open()) {
                ArrayData rows = Structs.of(
                        used.toStruct(),
                        files.size(),
                        columns.stream()
                                .map(column -> constant(column, scratch))
                                .toList());
                ArrayData truths = Extensions.plain(
                        Evaluation.run(List.of(condition), used, Chunks.of(rows), scratch)
                                .getFirst()
                                .combine(scratch),
                        scratch);
                IntStream.range(0, files.size())
                        .filter(file -> !truths.isValid(file) || !truths.bits().get(file))
                        .forEach(passing::clear);
            } catch (ValueException _) {
                // The query reports it, if a row with that value gets so far.
            }
        }
        return passing;
    }
}
