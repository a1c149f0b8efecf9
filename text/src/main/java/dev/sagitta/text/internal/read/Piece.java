package dev.sagitta.text.internal.read;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.text.BadRow;
import dev.sagitta.text.internal.infer.Conversion;
import dev.sagitta.text.internal.infer.Outline;
import dev.sagitta.text.internal.infer.Records;
import dev.sagitta.text.internal.infer.Rejects;
import dev.sagitta.text.internal.infer.Tally;
import dev.sagitta.text.internal.input.Block;
import dev.sagitta.text.internal.input.Fault;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// What came of one block. If the block did not start at a row, it may be nonsense, and so it keeps its failure.
final class Piece implements AutoCloseable {
    final Block block;
    /// Holds the values.
    final Scope scope = Scope.open();

    int consumed;
    /// How many lines end before `consumed`, and how many characters follow the last.
    int lines;

    int characters;
    int emptyTail;
    Map<String, List<Tally>> tallies = Map.of();

    private final Rejects rejects;
    private Conversion.@Nullable Part part;
    private @Nullable RuntimeException failure;

    /// How to read a block.
    ///
    /// @param known the outline of a column so far
    /// @param wanted whether a column is to be read
    record Recipe(
            Syntax syntax,
            Conversion.Rules rules,
            Function<String, @Nullable Outline> known,
            Predicate<String> wanted,
            boolean skipsBadRows) {}

    /// It takes over the block.
    Piece(Block block, Recipe recipe) {
        this.block = block;
        this.rejects = new Rejects(recipe.skipsBadRows);
        try {
            Warmth.reading(block.size).run(() -> {
                while (part == null) {
                    part = attempt(recipe);
                }
            });
        } catch (RuntimeException e) {
            failure = e;
        } catch (Error e) {
            close();
            throw e;
        }
    }

    Outline.Fields outline() {
        return (Outline.Fields) requireNonNull(part).outline();
    }

    ArrayData values() {
        return requireNonNull(part).values();
    }

    /// Throws its failure, if it has one, now that its first line is known.
    void check(long firstLine, long firstColumn) {
        if (failure instanceof Fault fault) {
            throw block.error(fault, firstLine, firstColumn);
        }
        if (failure != null) {
            throw failure instanceof SagittaException known
                    ? known.at("the rows from line " + firstLine + " on")
                    : failure;
        }
    }

    void handOverBadRows(@Nullable Path file, long firstLine, Consumer<BadRow> handler) {
        long line = firstLine;
        int counted = 0;
        for (Rejects.Reject row : rejects.all()) {
            if (row.start() < consumed) {
                line += block.marks().lines(counted, row.start());
                counted = row.start();
                handler.accept(new BadRow(file, line, block.string(row.start(), row.end()), row.cause()));
            }
        }
    }

    @Override
    public void close() {
        block.close();
        scope.close();
    }

    /// Null if values showed more rows to be bad.
    private Conversion.@Nullable Part attempt(Recipe recipe) {
        block.clearAnnex();
        Records records;
        try {
            records = recipe.syntax.split(block, recipe.known, recipe.wanted, rejects);
        } catch (Fault fault) {
            // Text in another encoding is the likelier cause.
            block.requireUtf8(block.lineEnd(Math.min(fault.position, block.length())));
            throw fault;
        }
        consumed = records.consumed();
        lines = block.marks().lines(0, consumed);
        characters = block.charactersBefore(consumed);
        emptyTail = records.emptyTail();
        block.requireUtf8(consumed);
        int broken = rejects.all().size();
        try (Scope attempt = Scope.open()) {
            Conversion conversion =
                    new Conversion(block, recipe.rules, records.rows().cells(), rejects, attempt);
            Conversion.Part columns = conversion.columns(records.rows(), recipe.known);
            tallies = conversion.tallies();
            scope.hold(columns.values());
            return rejects.all().size() == broken ? columns : null;
        }
    }
}
