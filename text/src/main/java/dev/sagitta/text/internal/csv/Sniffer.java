package dev.sagitta.text.internal.csv;

import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.text.Notice;
import dev.sagitta.text.TextReadOptions;
import dev.sagitta.text.internal.input.Block;
import dev.sagitta.text.internal.input.Fault;
import dev.sagitta.text.internal.input.Input;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/// Finds the dialect of a file from its first lines, as far as the options leave it open.
final class Sniffer {
    private static final int FIRST_BYTES = 16 << 10;
    private static final int GROWTH = 8;
    private static final int ENOUGH_LINES = 20;
    private static final Pattern EXCEL_HINT = Pattern.compile("(?i)\"?sep=([^\"])\"?[;,\\s]*");
    private static final Pattern SPACED_DECIMALS = Pattern.compile("(-?\\d++\\.\\d++(e[-+]\\d++)?+( |$)){2,}+");
    private static final Pattern ESCAPED_QUOTE = Pattern.compile("\\\\\"[\\p{L}\\d ]");

    private final Block block;
    private final long firstLine;
    private final TextReadOptions options;
    private final List<Notice> notices = new ArrayList<>();

    private Sniffer(Block block, long firstLine, TextReadOptions options) {
        this.block = block;
        this.firstLine = firstLine;
        this.options = options;
    }

    static Dialect dialect(Input input, TextReadOptions options, Consumer<Notice> listener) {
        for (int length = FIRST_BYTES; ; length = Math.min(GROWTH * length, Input.SAMPLE_BYTES)) {
            byte[] head = input.head(length);
            boolean whole = head.length < length;
            boolean isLastTry = whole || length == Input.SAMPLE_BYTES;
            try (Block all = Block.of(0, head, 0, head.length, whole)) {
                int start = Input.markLength(head);
                Matcher hint = EXCEL_HINT.matcher(all.string(start, all.lineEnd(start)));
                boolean hinted = hint.matches() && hint.group(1).charAt(0) < 0x80;
                int skipped = Math.max(hinted ? 1 : 0, Objects.requireNonNullElse(options.skipLines(), 0));
                for (int line = 0; line < skipped && start < head.length; line++) {
                    start = Math.min(all.afterLine(all.lineEnd(start)), head.length);
                }
                TextReadOptions known = hinted && options.separator() == null
                        ? options.withSeparator(hint.group(1).charAt(0))
                        : options;
                try (Block rest = Block.of(start, head, start, head.length, whole)) {
                    Sniffer sniffer = new Sniffer(rest, 1L + skipped, known);
                    Candidate best = sniffer.best();
                    if (isLastTry || isEnough(best, length)) {
                        Dialect dialect = sniffer.of(best);
                        sniffer.notices.forEach(listener);
                        return dialect;
                    }
                }
            }
        }
    }

    /// What seems to be one column may be long notes, and so gets a second look.
    private static boolean isEnough(Candidate found, int bytes) {
        int least = found.hasColumns() || bytes > FIRST_BYTES ? ENOUGH_LINES : Candidate.MOST_LINES;
        return found.table().lines().size() >= least;
    }

    private Candidate best() {
        Character given = options.separator();
        if (given != null) {
            return candidate((byte) given.charValue());
        }
        List<Candidate> candidates = new ArrayList<>();
        for (byte separator : Ascii.bytes(Separators.USUAL)) {
            if (block.mark(separator).hasOthers()) {
                candidates.add(candidate(separator));
            }
        }
        boolean needsNoTitle = candidates.stream().anyMatch(Candidate::explainsAll);
        return candidates.stream()
                .filter(found -> found.hasColumns() && (found.above().isEmpty() || !needsNoTitle))
                .reduce(BinaryOperator.maxBy(Candidate.BY_FIT))
                .orElseGet(() -> withoutUsualSeparator(candidates));
    }

    /// One column, unless it starts with decimals that have spaces between them, as NumPy writes.
    private Candidate withoutUsualSeparator(List<Candidate> others) {
        Candidate single = candidate(Dialect.NO_SEPARATOR);
        List<Line> lines = single.table().lines();
        if (lines.isEmpty()) {
            return single;
        }
        if (!lines.getFirst().isQuoted(0)
                && SPACED_DECIMALS.matcher(lines.getFirst().value(0, false)).matches()) {
            return candidate((byte) ' ');
        }
        others.stream()
                .filter(other -> 2 * other.table().fullLines().size() > lines.size())
                .findFirst()
                .ifPresentOrElse(
                        other -> notice(
                                Notice.Kind.DOUBT,
                                "it is read as one column, though most lines below the first have "
                                        + Separators.name(other.separator())
                                        + "; set skip-lines if a title stands above the table"),
                        () -> notice(Notice.Kind.DETECTED, "it has one column, as its header has no separator"));
        return single;
    }

    private Candidate candidate(byte separator) {
        boolean open = options.skipLines() == null;
        return Candidate.of(block, separator, open && !Boolean.FALSE.equals(options.header()), open);
    }

    private Dialect of(Candidate found) {
        Grid table = found.table();
        if (table.lines().isEmpty()) {
            if (!block.last) {
                throw new InvalidDataException("there is no whole row in its first 8 MiB");
            }
            return new Dialect(found.separator(), false, List.of(), 0, block.start + block.size, firstLine);
        }
        Line top = table.first();
        requireText(top);
        report(found);
        boolean header = options.header() != null ? options.header() : isHeader(table);
        // Without a header, empty rows at the very top are data too.
        int above = found.above().isEmpty() && options.header() != null ? 0 : top.start;
        int start = header ? Math.min(block.afterLine(top.end), block.size) : above;
        boolean onlyRowsTrail = top.count < table.width() && top.count >= table.filledWidth();
        int width = onlyRowsTrail ? table.width() : top.count;
        List<String> names = header ? names(top, width) : numbered(width);
        int named = header ? top.filledEnd : top.count == table.width() ? table.filledWidth() : top.count;
        return new Dialect(found.separator(), isSpaced(found), names, named, block.start + start, lineOf(start));
    }

    private void requireText(Line top) {
        try {
            block.requireUtf8(top.end);
            if (block.string(0, top.end).indexOf(0) >= 0) {
                throw new Fault(0, "this is not text, or not UTF-8; set encoding, such as to UTF-16LE");
            }
            if (top.broken) {
                throw new Fault(top.start, "a quote in the header is not closed");
            }
        } catch (Fault fault) {
            throw block.error(fault, firstLine, 0);
        }
    }

    private void report(Candidate found) {
        if (options.separator() == null && found.separator() != ',' && found.separator() != Dialect.NO_SEPARATOR) {
            notice(Notice.Kind.DETECTED, "the separator is " + Separators.name(found.separator()));
        }
        if (!found.above().isEmpty()) {
            notice(
                    Notice.Kind.ADJUSTED,
                    "skipped " + Previews.counted(lineOf(found.table().first().start) - firstLine, "line")
                            + " above the table, starting with "
                            + found.above().getFirst().excerpt()
                            + "; set skip-lines to choose how many");
        }
        String text = block.string(0, block.size);
        if (text.indexOf('\\') >= 0 && ESCAPED_QUOTE.matcher(text).find()) {
            notice(
                    Notice.Kind.DOUBT,
                    "a backslash before a quote is read as text; have the file written with doubled quotes");
        }
    }

    private boolean isHeader(Grid table) {
        if (!table.hasValueOverLikeValues()) {
            return true;
        }
        boolean surely = table.hasWordOverValues() || table.hasYearsAsNames();
        boolean header = surely || table.hasCountedNames();
        notice(
                surely ? Notice.Kind.DETECTED : Notice.Kind.DOUBT,
                "the first row, " + table.first().excerpt() + ", is taken for " + (header ? "the header" : "data")
                        + "; set header to " + !header + " if it is not");
        return header;
    }

    private boolean isSpaced(Candidate found) {
        List<Line> table = found.table().lines();
        Line top = table.getFirst();
        boolean spaced = IntStream.range(1, top.count)
                        .anyMatch(cell -> top.firstByte(cell) == ' ' && !top.isBlank(cell))
                && table.stream()
                        .allMatch(line -> IntStream.range(1, line.count)
                                .allMatch(cell ->
                                        line.firstByte(cell) == ' ' || line.isQuoted(cell) || line.isBlank(cell)));
        if (spaced) {
            notice(Notice.Kind.DETECTED, "a space follows each separator");
        }
        return spaced && found.separator() != ' ';
    }

    private List<String> numbered(int width) {
        return options.schema().size() == width
                        && numbers(width).stream().noneMatch(options.schema().names()::contains)
                ? options.schema().names()
                : numbers(width);
    }

    private static List<String> numbers(int width) {
        return IntStream.rangeClosed(1, width)
                .mapToObj(number -> "column_" + number)
                .toList();
    }

    /// A name that came before gets a number.
    private List<String> names(Line header, int width) {
        List<String> written = IntStream.range(0, width)
                .mapToObj(cell -> cell < header.count ? header.value(cell, options.formulaGuard()) : "")
                .toList();
        Set<String> taken = new HashSet<>(written);
        Map<String, Integer> copies = new HashMap<>();
        List<String> names = new ArrayList<>();
        for (String own : written) {
            String base = own.isEmpty() ? "column_" + (names.size() + 1) : own;
            String name = base;
            boolean free = own.isEmpty() ? taken.add(base) : copies.putIfAbsent(own, 1) == null;
            for (; !free; free = taken.add(name)) {
                name = base + "_" + (copies.merge(base, 1, Integer::sum) + (own.isEmpty() ? 1 : 0));
            }
            if (!own.isEmpty() && !name.equals(own) && copies.getOrDefault(own, 0) == 2) {
                notice(
                        Notice.Kind.ADJUSTED,
                        "a second column " + Escapes.quoted(own) + " is called " + Escapes.quoted(name));
            }
            names.add(name);
        }
        return names;
    }

    private long lineOf(int position) {
        return firstLine + block.marks().lines(0, position);
    }

    private void notice(Notice.Kind kind, String message) {
        notices.add(new Notice(kind, message));
    }
}
