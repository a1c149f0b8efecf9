package dev.sagitta.text.internal.read;

import dev.sagitta.text.internal.infer.Outline;
import dev.sagitta.text.internal.infer.Records;
import dev.sagitta.text.internal.infer.Rejects;
import dev.sagitta.text.internal.input.Block;
import dev.sagitta.text.internal.values.Style;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// How one file is cut into rows and values.
public interface Syntax {
    Style style();

    /// Where the first row starts.
    long start();

    /// The line that it is on, counted from 1.
    long firstLine();

    /// How many characters come before it there.
    default long firstColumn() {
        return 0;
    }

    /// The names of the columns, unless only the rows tell them.
    @Nullable
    List<String> columns();

    /// The last columns, if they have no names. One without values was only a trailing separator.
    default List<String> unnamed() {
        return List.of();
    }

    /// A guess at where a row starts in some bytes from the middle of the file, or -1. A wrong one only costs time.
    int guessRowStart(byte[] window);

    /// Leaves out the rows in `rejects`, and adds those that are broken.
    ///
    /// @param known the outline of a column so far
    /// @param wanted whether a column is to be read
    Records split(Block block, Function<String, @Nullable Outline> known, Predicate<String> wanted, Rejects rejects);
}
