package dev.sagitta.text.internal.read;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.Source;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.io.Feed;
import dev.sagitta.core.internal.io.ForeignFormats;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.Table;
import dev.sagitta.text.Notice;
import dev.sagitta.text.TextFormat;
import dev.sagitta.text.TextReadOptions;
import dev.sagitta.text.internal.csv.CsvSyntax;
import dev.sagitta.text.internal.infer.Outline;
import dev.sagitta.text.internal.input.Input;
import dev.sagitta.text.internal.json.JsonSyntax;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;
import dev.sagitta.type.Types;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// One input of CSV or JSON. It reads no more than each call needs, and holds nothing open unless it is a stream.
public final class Document implements AutoCloseable {
    private static final String CHANGED = ". The file has changed since its types were found";
    private static final Pattern JSON_NAME = Pattern.compile("(?i).*\\.(json|jsonl|ndjson)(\\.gz|\\.zst)?");
    private static final Pattern CSV_NAME = Pattern.compile("(?i).*\\.(csv|tsv)(\\.gz|\\.zst)?");

    final Survey survey;

    private final Origin origin;
    private final TextReadOptions options;
    private final Scope scope;
    private final TextFormat format;
    private final List<Notice> notices = new ArrayList<>();
    private Input input;
    private @Nullable Schema schema;
    private @Nullable RuntimeException failure;

    private Document(Input input, Origin origin, TextReadOptions options, Scope scope) {
        this.input = input;
        this.origin = origin;
        this.options = options;
        this.scope = scope;
        this.format = options.format() != null ? options.format() : formatOf(origin.path(), input);
        this.survey = new Survey(syntax(), options, origin.path());
    }

    /// The path may also be a pipe.
    public static Document open(Path path, TextReadOptions options) {
        return Files.isRegularFile(path)
                ? open(_ -> Input.of(path, options.encoding()), new Origin(path), options)
                : of(scope -> Feed.open(path, scope), new Origin(path), options);
    }

    /// Reads from a feed, unless the origin is a regular file, which can be read more than once.
    public static Document of(Function<Scope, Feed> feed, Origin origin, TextReadOptions options) {
        Path path = origin.path();
        return path != null && Files.isRegularFile(path)
                ? open(path, options)
                : open(scope -> Input.of(feed.apply(scope), options.encoding(), scope), origin, options);
    }

    /// Finds the types of several documents from all their rows. None may have been read yet.
    public static void inferTogether(List<Document> documents) {
        infer(documents, false);
    }

    public TextFormat format() {
        return format;
    }

    public List<Notice> notices() {
        schema();
        return List.copyOf(notices);
    }

    /// From all of a file, but from only the start of a long stream.
    public Schema schema() {
        if (schema == null) {
            infer(List.of(this), false);
        }
        return requireNonNull(schema);
    }

    /// Copies a long stream to a temporary file, unless its types have been asked for, so that it acts as a file does.
    public Document repeatable() {
        if (schema == null && input instanceof Input.Once once) {
            blamed(() -> input = once.spooled(scope));
        }
        return this;
    }

    public long rowCount() {
        repeatable().schema();
        if (input instanceof Input.Once) {
            throw new ArgumentException("the rows of a stream can be counted only before its schema is asked for");
        }
        return extents().stream().mapToLong(extent -> extent.keptRows).sum();
    }

    /// If the types are not known yet, finding them and reading the values are one pass.
    public Table toTable() {
        if (schema != null) {
            try (BatchStream batches = stream()) {
                return batches.toTable();
            }
        }
        try (survey;
                Scope scratch = Scope.open()) {
            infer(List.of(repeatable()), true);
            Shaping shaping = shaping(schema().names());
            List<Extent> extents = extents();
            List<ArrayData> batches = new ArrayList<>();
            blamed(() -> batches.addAll(Parallel.map(extents.size(), index -> {
                Extent extent = extents.get(index);
                return shaping.rows(extent.values(), extent.keptRows, extent.firstLine, scratch);
            })));
            return Handles.table(schema(), new Chunks(schema().toStruct(), batches));
        }
    }

    public BatchStream stream() {
        return stream(schema().names());
    }

    public BatchStream stream(List<String> columns) {
        Shaping shaping = shaping(columns);
        return input instanceof Input.Once
                ? new FreshBatches(input, survey, shaping, origin, options.keepEmptyRows(), this::noteEmptyRows)
                : new KnownBatches(input, extents(), survey.fixedRecipe(columns, CHANGED), shaping, origin);
    }

    /// How many parts a repeatable document has. None is empty.
    public int partCount() {
        return extents().size();
    }

    /// One part. In a compressed file, all before it must be unpacked first.
    public BatchStream part(int index, List<String> columns) {
        List<Extent> one = List.of(extents().get(index));
        return new KnownBatches(input, one, survey.fixedRecipe(columns, CHANGED), shaping(columns), origin);
    }

    /// Parts that can be read side by side, and that outlive the reading. A compressed file is one part.
    public Source.Reading read(List<String> columns) {
        Shaping shaping = shaping(columns);
        Piece.Recipe recipe = survey.fixedRecipe(columns, CHANGED);
        Scope open = Scope.lasting();
        Input shared = input.shared(open);
        Iterator<Supplier<BatchStream>> parts = shared instanceof Input.Stored
                ? extents().stream()
                        .<Supplier<BatchStream>>map(
                                one -> () -> new KnownBatches(shared, List.of(one), recipe, shaping, origin))
                        .iterator()
                : List.<Supplier<BatchStream>>of(() -> stream(columns)).iterator();
        return new Source.Reading() {
            @Override
            public @Nullable BatchStream next() {
                return parts.hasNext() ? parts.next().get() : null;
            }

            @Override
            public void close() {
                open.close();
            }
        };
    }

    /// Streams from it go on.
    @Override
    public void close() {
        scope.close();
    }

    void refine(Outline.Fields wider) {
        blamed(() -> survey.refine(surveyed(), wider));
    }

    void notice(Notice.Kind kind, String message) {
        Notice notice = new Notice(kind, origin.path() == null ? message : origin.path() + ": " + message);
        notices.add(notice);
        Consumer<Notice> listener = options.notices();
        // The files of a folder are opened side by side.
        synchronized (listener) {
            listener.accept(notice);
        }
    }

    void blamed(Runnable work) {
        try {
            work.run();
        } catch (SagittaException e) {
            throw origin.blame(e);
        }
    }

    private static Document open(Function<Scope, Input> input, Origin origin, TextReadOptions options) {
        Scope scope = Scope.lasting();
        try {
            return new Document(input.apply(scope), origin, options, scope);
        } catch (RuntimeException | Error e) {
            scope.close();
            if (e instanceof SagittaException known) {
                throw origin.blame(known);
            }
            throw e;
        }
    }

    private static TextFormat formatOf(@Nullable Path path, Input input) {
        String name = String.valueOf(path);
        return JSON_NAME.matcher(name).matches()
                        || (!CSV_NAME.matcher(name).matches() && JsonSyntax.looksLikeJson(input))
                ? TextFormat.JSON
                : TextFormat.CSV;
    }

    private static void infer(List<Document> documents, boolean keepsValues) {
        Document first = documents.getFirst();
        if (first.failure != null) {
            throw first.failure;
        }
        try {
            if (documents.stream().allMatch(document -> document.survey.syntax.columns() != null)) {
                first.requireKnown(
                        documents.stream().flatMap(each -> requireNonNull(each.survey.syntax.columns()).stream()));
            }
            Parallel.forEach(documents.size(), index -> {
                Document document = documents.get(index);
                document.blamed(() ->
                        document.survey.run(document.surveyed(), document.input instanceof Input.Once, keepsValues));
            });
            Inference.settle(documents);
            if (documents.stream().anyMatch(document -> document.survey.syntax.columns() == null)) {
                first.requireKnown(documents.stream()
                        .flatMap(each -> Stream.concat(
                                each.survey.outline().fields().keySet().stream(),
                                each.options.schema().names().stream())));
            }
            documents.forEach(Document::conclude);
        } catch (RuntimeException e) {
            documents.forEach(document -> document.failure = e);
            throw e;
        }
    }

    private Syntax syntax() {
        try {
            return format == TextFormat.JSON
                    ? new JsonSyntax(input, options)
                    : new CsvSyntax(input, options, found -> notice(found.kind(), found.message()));
        } catch (InvalidDataException e) {
            String binary = ForeignFormats.describeBinary(input.head(ForeignFormats.HEAD_BYTES));
            throw binary == null ? e : new InvalidDataException("this is not CSV or JSON: it holds " + binary, e);
        }
    }

    private Input surveyed() {
        return input instanceof Input.Once once ? once.sample() : input;
    }

    /// Each column that the options name must be among these.
    private void requireKnown(Stream<String> names) {
        Schema all = Schema.of(
                names.distinct().map(name -> Field.of(name, Types.nulls())).toList());
        blamed(() -> Stream.concat(
                        options.schema().names().stream(),
                        Objects.requireNonNullElse(options.columns(), List.<String>of()).stream())
                .forEach(all::indexOf));
    }

    private void conclude() {
        SequencedMap<String, Outline> found = survey.outline().fields();
        List<String> names = new ArrayList<>(Objects.requireNonNullElse(options.columns(), found.keySet()));
        names.retainAll(found.keySet());
        for (String name : survey.syntax.unnamed().reversed()) {
            if (options.columns() == null
                    && names.getLast().equals(name)
                    && requireNonNull(found.get(name)).isUnknown()) {
                names.removeLast();
            }
        }
        Map<String, Field> given =
                options.schema().fields().stream().collect(Collectors.toMap(Field::name, field -> field));
        schema = new Schema(
                names.stream()
                        .distinct()
                        .map(name -> given.getOrDefault(
                                name,
                                Field.of(name, requireNonNull(found.get(name)).type())))
                        .toList(),
                options.schema().metadata());
        if (!options.keepEmptyRows() && !(input instanceof Input.Once)) {
            noteEmptyRows(Extent.dropEmptyTail(survey.extents));
        }
        if (found.isEmpty() && options.columns() == null && extents().isEmpty()) {
            notice(Notice.Kind.DOUBT, "it is empty: it has no columns and no rows");
        }
    }

    private void noteEmptyRows(long count) {
        if (count > 0) {
            notice(
                    Notice.Kind.ADJUSTED,
                    "skipped " + Previews.counted(count, "empty row")
                            + " at the end; set keep-empty-rows to read them as nulls");
        }
    }

    private List<Extent> extents() {
        return survey.extents.stream().filter(extent -> extent.keptRows > 0).toList();
    }

    private Shaping shaping(List<String> columns) {
        Schema all = schema();
        Schema some = columns.equals(all.names())
                ? all
                : new Schema(columns.stream().map(all::field).toList(), all.metadata());
        return new Shaping(some, survey.outline().only(columns).type());
    }
}
