package dev.sagitta.text.internal.csv;

import dev.sagitta.text.Notice;
import dev.sagitta.text.TextReadOptions;
import dev.sagitta.text.internal.infer.Outline;
import dev.sagitta.text.internal.infer.Records;
import dev.sagitta.text.internal.infer.Rejects;
import dev.sagitta.text.internal.input.Block;
import dev.sagitta.text.internal.input.Input;
import dev.sagitta.text.internal.read.Syntax;
import dev.sagitta.text.internal.read.Warmth;
import dev.sagitta.text.internal.values.Style;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Rows of cells between separators.
public final class CsvSyntax implements Syntax {
    private final Dialect dialect;
    private final TextReadOptions options;

    public CsvSyntax(Input input, TextReadOptions options, Consumer<Notice> notices) {
        this.dialect = Warmth.reading(0).call(() -> Sniffer.dialect(input, options, notices));
        this.options = options;
    }

    @Override
    public Style style() {
        return Style.of(false, dialect.separator() == ';', options);
    }

    @Override
    public long start() {
        return dialect.start();
    }

    @Override
    public long firstLine() {
        return dialect.firstLine();
    }

    @Override
    public List<String> columns() {
        return dialect.names();
    }

    @Override
    public List<String> unnamed() {
        return dialect.names().subList(dialect.named(), dialect.names().size());
    }

    /// A quote with a stop on just one side tells whether it opens or closes. Without one, the window is taken to be
    /// outside quotes.
    @Override
    public int guessRowStart(byte[] window) {
        int at = 1;
        while (at + 1 < window.length && !isTelling(window, at)) {
            at++;
        }
        boolean quoted = at + 1 < window.length && isStop(window[at - 1]);
        for (at = at + 1 < window.length ? at + 1 : 1; at < window.length; at++) {
            if (window[at] == '"') {
                quoted = !quoted && (isStop(window[at - 1]) || window[at - 1] == '"' || window[at - 1] == ' ');
            } else if (!quoted && Block.isLineEnd(window[at])) {
                return at + 1;
            }
        }
        return -1;
    }

    @Override
    public Records split(
            Block block, Function<String, @Nullable Outline> known, Predicate<String> wanted, Rejects rejects) {
        return Rows.of(block, dialect, options.formulaGuard(), wanted, rejects);
    }

    private boolean isTelling(byte[] window, int at) {
        return window[at] == '"'
                && window[at - 1] != '"'
                && window[at - 1] != ' '
                && window[at + 1] != '"'
                && isStop(window[at - 1]) != isStop(window[at + 1]);
    }

    private boolean isStop(byte character) {
        return character == dialect.separator() || Block.isLineEnd(character);
    }
}
