package dev.sagitta.text.internal.json;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.text.TextReadOptions;
import dev.sagitta.text.internal.infer.Outline;
import dev.sagitta.text.internal.infer.Records;
import dev.sagitta.text.internal.infer.Rejects;
import dev.sagitta.text.internal.input.Block;
import dev.sagitta.text.internal.input.Fault;
import dev.sagitta.text.internal.input.Input;
import dev.sagitta.text.internal.read.Syntax;
import dev.sagitta.text.internal.values.Style;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Objects one after another, or in one array.
public final class JsonSyntax implements Syntax {
    /// A fault this near the end of a block may only be a value that was cut.
    private static final int LONGEST_WORD = 12;

    private static final int HEAD_BYTES = 4096;

    private final TextReadOptions options;
    private final boolean inArray;
    private final long start;
    private final long firstLine;
    private final long firstColumn;

    public JsonSyntax(Input input, TextReadOptions options) {
        this.options = options;
        byte[] head = input.head(HEAD_BYTES);
        int first = skipSpace(head, Input.markLength(head));
        inArray = first < head.length && head[first] == '[';
        start = inArray ? first + 1 : Input.markLength(head);
        List<String> before = (new String(head, 0, (int) start, StandardCharsets.UTF_8).replace("\ufeff", "") + ".")
                .lines()
                .toList();
        firstLine = before.size();
        firstColumn = before.getLast().length() - 1L;
    }

    /// Whether the text starts with an object, or an array of them.
    public static boolean looksLikeJson(Input input) {
        byte[] head = input.head(HEAD_BYTES);
        int at = skipSpace(head, Input.markLength(head));
        int next = skipSpace(head, at + 1);
        return next < head.length
                && ((head[at] == '{' && (head[next] == '"' || head[next] == '}'))
                        || (head[at] == '[' && "{[]\"".indexOf(head[next]) >= 0));
    }

    @Override
    public Style style() {
        return Style.of(true, false, options);
    }

    @Override
    public long start() {
        return start;
    }

    @Override
    public long firstLine() {
        return firstLine;
    }

    @Override
    public long firstColumn() {
        return firstColumn;
    }

    @Override
    public @Nullable List<String> columns() {
        return null;
    }

    @Override
    public int guessRowStart(byte[] window) {
        return inArray ? outermostItem(window) : lineWithBrace(window);
    }

    /// After a broken or cut record, what was noted is not sound, and so the others are read again.
    @Override
    public Records split(
            Block block, Function<String, @Nullable Outline> known, Predicate<String> wanted, Rejects rejects) {
        Buffer stops = block.mark((byte) '\\').any(block.length(), block.scope);
        for (int limit = block.length(); ; ) {
            Shredder shredder = new Shredder(block, stops, known, wanted);
            int broken = rejects.all().size();
            int consumed = records(shredder, block, limit, rejects);
            if (consumed == limit && rejects.all().size() == broken) {
                return new Records(shredder.root, consumed, 0);
            }
            limit = consumed;
        }
    }

    /// Returns where the record starts that the block has only a part of, or else `limit`.
    private int records(Shredder shredder, Block block, int limit, Rejects rejects) {
        int at = shredder.skipSpace(0);
        while (at < limit) {
            if (inArray && block.text.getByte(at) == ']') {
                return block.last ? endOfArray(shredder, block, at) : at;
            }
            if (shredder.root.count % Rehearsal.RECORDS == Rehearsal.RECORDS - 1) {
                Rehearsal.run();
            }
            int end = rejects.endOf(at);
            try {
                end = end >= 0 ? end : shredder.record(at);
            } catch (Fault fault) {
                if (!block.last && fault.position + LONGEST_WORD > block.length()) {
                    return at;
                }
                Fault named =
                        fault.position < block.length() ? fault : new Fault(at, "the text ends inside this record");
                if (inArray) {
                    // Nothing tells where the next record starts.
                    throw named;
                }
                end = block.lineEnd(at);
                rejects.add(at, end, named);
            }
            int next = shredder.skipSpace(end);
            if (inArray && block.text.getByte(next) == ',') {
                next = shredder.skipSpace(next + 1);
            } else if (inArray && next >= block.length() && !block.last) {
                return at;
            } else if (inArray && next < block.length() && block.text.getByte(next) != ']') {
                throw new Fault(next, "a comma or ] should be here");
            }
            at = next;
        }
        if (inArray && block.last) {
            throw new Fault(block.size, "the text ends before the array's ]");
        }
        return limit;
    }

    private static int endOfArray(Shredder shredder, Block block, int bracket) {
        int after = shredder.skipSpace(bracket + 1);
        if (after < block.length()) {
            throw new Fault(after, "text follows the end of the array");
        }
        return block.length();
    }

    /// A record that is printed over several lines has its inner objects indented.
    private static int lineWithBrace(byte[] window) {
        int indented = -1;
        for (int at = 1; at < window.length; at++) {
            if (Block.isLineEnd(window[at - 1])) {
                if (window[at] == '{') {
                    return at;
                }
                int first = indented < 0 && window[at] == ' ' ? skipSpace(window, at) : window.length;
                indented = first < window.length && window[first] == '{' ? at : indented;
            }
        }
        return indented;
    }

    /// Of the objects that follow a comma, the first of those that are least deep.
    private static int outermostItem(byte[] window) {
        int best = -1;
        int bestDepth = 0;
        int depth = 0;
        boolean quoted = false;
        for (int at = 0; at < window.length; at++) {
            byte character = window[at];
            if (quoted) {
                at += character == '\\' ? 1 : 0;
                quoted = character != '"';
                continue;
            }
            // Until the first candidate, it is not known what is inside a string.
            quoted = character == '"' && best >= 0;
            depth += (character | 0x20) == '{' ? 1 : (character | 0x20) == '}' ? -1 : 0;
            if (character == '}' && (best < 0 || depth < bestDepth)) {
                int comma = skipSpace(window, at + 1);
                int brace = skipSpace(window, comma + 1);
                int key = skipSpace(window, brace + 1);
                if (key < window.length && window[comma] == ',' && window[brace] == '{' && window[key] == '"') {
                    best = brace;
                    bestDepth = depth;
                }
            }
        }
        return best;
    }

    private static int skipSpace(byte[] text, int from) {
        int at = from;
        while (at < text.length && Shredder.isSpace(text[at])) {
            at++;
        }
        return at;
    }
}
