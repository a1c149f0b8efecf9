package dev.sagitta.text.internal.read;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.loop.Pipeline;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.text.BadRow;
import dev.sagitta.text.TextReadOptions;
import dev.sagitta.text.internal.infer.Conversion;
import dev.sagitta.text.internal.infer.Given;
import dev.sagitta.text.internal.infer.Outline;
import dev.sagitta.text.internal.infer.Tally;
import dev.sagitta.text.internal.input.Cursor;
import dev.sagitta.text.internal.input.Input;
import dev.sagitta.text.internal.json.JsonCells;
import dev.sagitta.text.internal.values.NullWords;
import dev.sagitta.type.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Finds the outline of one input, and where its rows are.
///
/// Each block is read in the widest outline so far. Those that came before a value that widened it are read again,
/// which may widen it further, until all stand.
final class Survey implements AutoCloseable {
    private static final int LEAST_BLOCK = 128 << 10;
    private static final int USUAL_BLOCK = 1 << 20;
    private static final int MOST_BLOCK = 32 << 20;
    private static final int LEAST_BLOCKS = 8;
    private static final int BLOCK_BYTES_PER_COLUMN = 8 << 10;

    final Syntax syntax;
    final List<Extent> extents = new ArrayList<>();
    /// Tests make it small.
    int blockBytes;

    private final TextReadOptions options;
    private final @Nullable Path file;
    private final Outline.Leaf unknown;
    private final Map<String, Outline> given = new HashMap<>();
    private final @Nullable NullWords nulls;
    private final Predicate<String> wanted;
    // Only the thread that takes pieces in order changes it, as a piece from a wrong guess would spoil it.
    private volatile Outline.Fields outline = new Outline.Fields(new LinkedHashMap<>(), false);
    private boolean keepsValues;

    Survey(Syntax syntax, TextReadOptions options, @Nullable Path file) {
        this.syntax = syntax;
        this.options = options;
        this.file = file;
        this.unknown = new Outline.Leaf(syntax.style().inferred(), 0, 0);
        this.nulls = options.nulls() == null ? null : new NullWords(options.nulls());
        this.wanted = wanted(options.columns());
        for (Field field : options.schema().fields()) {
            try {
                boolean holdsJson = !syntax.style().json() && Given.isNested(field.type());
                given.put(
                        field.name(),
                        holdsJson ? JsonCells.outline(field.type()) : Given.outline(field.type(), syntax.style()));
            } catch (TypeException e) {
                throw e.at("the column " + Escapes.quoted(field.name()));
            }
        }
        SequencedMap<String, Outline> header = new LinkedHashMap<>();
        Objects.requireNonNullElse(syntax.columns(), List.<String>of()).stream()
                .filter(wanted)
                .forEach(name -> header.put(name, unknown));
        widen(new Outline.Fields(header, false));
    }

    Outline.Fields outline() {
        return outline;
    }

    /// Reads all of the input once.
    ///
    /// @param isSample whether it is only the start of the real one
    void run(Input input, boolean isSample, boolean keeps) {
        keepsValues = keeps;
        try (Scope scope = Scope.open();
                Pass pass = pass(input.open(scope), recipe(wanted, null), !isSample)) {
            for (Piece next = pass.next(); next != null; next = pass.next()) {
                try (Piece piece = next) {
                    if (!isSample) {
                        handOverBadRows(piece, pass.line());
                    }
                    Extent extent = new Extent(piece, pass.line(), pass.column());
                    extents.add(extent);
                    take(piece, extent);
                }
            }
        }
        if (syntax.columns() == null) {
            SequencedMap<String, Outline> absent = new LinkedHashMap<>();
            options.schema().names().stream().filter(wanted).forEach(name -> absent.put(name, unknown));
            widen(new Outline.Fields(absent, false));
        }
    }

    /// Takes on the fields of `wider` that it has too, and reads again whatever does not stand.
    void refine(Input input, Outline.Fields wider) {
        outline = outline.with(wider).only(outline.fields().keySet());
        for (List<Extent> stale = stale(); !stale.isEmpty(); stale = stale()) {
            try (Scope scope = Scope.open();
                    Pipeline<Piece> pieces = Pass.again(input.open(scope), stale, recipe(wanted, null))) {
                for (Extent extent : stale) {
                    try (Piece piece = requireNonNull(pieces.next())) {
                        extent.requireSame(piece);
                        take(piece, extent);
                    }
                }
            }
        }
    }

    /// Adds up what was counted in its columns of text.
    void addTallies(Map<String, List<Tally>> totals, boolean namesFile) {
        for (Extent extent : extents) {
            extent.tallies.forEach((path, own) -> {
                List<Tally> before = totals.getOrDefault(path, Collections.nCopies(own.size(), Tally.NONE));
                String where = namesFile ? " of " + file : "";
                totals.put(
                        path,
                        IntStream.range(0, own.size())
                                .mapToObj(probe -> before.get(probe).plus(own.get(probe), extent.firstLine, where))
                                .toList());
            });
        }
    }

    /// How to read these columns in the outline as it is. `misfit` is said of a value that would widen it.
    Piece.Recipe fixedRecipe(List<String> columns, String misfit) {
        return recipe(columns.size() == outline.fields().size() ? wanted : wanted(columns), misfit);
    }

    Pass pass(Cursor cursor, Piece.Recipe recipe, boolean reachesEnd) {
        int usual = cursor.isReady() ? Math.clamp(cursor.end() / LEAST_BLOCKS, LEAST_BLOCK, USUAL_BLOCK) : USUAL_BLOCK;
        // A short record of JSON fills every column too, so more columns must not mean more records.
        long columns = syntax.columns() == null ? 0 : outline.fields().size();
        int wide = Math.clamp(BLOCK_BYTES_PER_COLUMN * columns, usual, MOST_BLOCK);
        return new Pass(cursor, recipe, blockBytes > 0 ? blockBytes : wide, reachesEnd);
    }

    void handOverBadRows(Piece piece, long firstLine) {
        Consumer<BadRow> handler = options.badRows();
        if (handler != null) {
            // The files of a folder are read side by side.
            synchronized (handler) {
                piece.handOverBadRows(file, firstLine, handler);
            }
        }
    }

    /// Lets go of the values.
    @Override
    public void close() {
        extents.forEach(Extent::close);
    }

    /// A given type can make a row bad, so while rows are skipped, its column is always read.
    private Predicate<String> wanted(@Nullable List<String> columns) {
        Set<String> names = columns == null ? null : Set.copyOf(columns);
        return name -> names == null || names.contains(name) || (options.badRows() != null && given.containsKey(name));
    }

    private Piece.Recipe recipe(Predicate<String> columns, @Nullable String misfit) {
        Function<String, @Nullable Outline> known = name -> outline.fields().getOrDefault(name, given.get(name));
        return new Piece.Recipe(
                syntax,
                new Conversion.Rules(unknown, nulls, misfit, keepsValues || misfit != null),
                known,
                columns,
                options.badRows() != null);
    }

    private void take(Piece piece, Extent extent) {
        extent.update(piece, keepsValues);
        if (extents.size() > 1 && extents.get(extents.size() - 2).outline.equals(extent.outline)) {
            extent.outline = extents.get(extents.size() - 2).outline;
        }
        widen(extent.outline);
    }

    private void widen(Outline.Fields more) {
        SequencedMap<String, Outline> fields = new LinkedHashMap<>(outline.fields());
        more.fields()
                .forEach((name, own) -> fields.put(
                        name, Outline.join(fields.getOrDefault(name, given.getOrDefault(name, unknown)), own)));
        if (syntax.columns() == null && fields.size() > Outline.MOST_COLUMNS) {
            throw Outline.tooManyColumns();
        }
        outline = new Outline.Fields(fields, false);
    }

    private List<Extent> stale() {
        return extents.stream()
                .filter(extent -> !Outline.stands(extent.outline, outline, keepsValues))
                .toList();
    }
}
