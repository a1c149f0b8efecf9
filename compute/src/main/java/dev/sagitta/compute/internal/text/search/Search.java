package dev.sagitta.compute.internal.text.search;

import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.compute.internal.text.scan.ByteSet;
import dev.sagitta.compute.internal.text.scan.CharacterSet;
import dev.sagitta.compute.internal.text.scan.Marks;
import dev.sagitta.compute.internal.text.scan.Measure;
import dev.sagitta.compute.internal.text.scan.Needle;
import dev.sagitta.compute.internal.text.scan.Strings;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.memory.Scope;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A pattern that is ready for any number of pieces and threads. It takes the quickest way that its [Outline] allows.
public final class Search {
    // The long s and the Kelvin sign.
    private static final List<Needle> CASES_OUTSIDE_ASCII = Stream.of(0x17F, 0x212A)
            .map(letter -> Needle.exactly(Character.toString(letter).getBytes(StandardCharsets.UTF_8)))
            .toList();

    private final Node pattern;
    private final Encoding encoding;
    private final List<String> groupNames;
    private final Outline outline;
    // The class that the whole pattern is one character or one run of, if it is.
    private final @Nullable CharacterSet onlyClass;
    private final boolean isRun;
    private final List<ByteSet> firstBytes;
    private final Map<Thread, RegexFinder.Automata> automata = new WeakHashMap<>();
    private @Nullable List<Program> programs;

    private Search(Node pattern, Encoding encoding, List<String> groupNames) {
        this.pattern = pattern;
        this.encoding = encoding;
        this.groupNames = groupNames;
        outline = Outline.of(pattern, encoding);
        Node core = Outline.core(pattern);
        Node repeated = core instanceof Node.Repeat(Node body, int least, int most, boolean greedy)
                        && least == 1
                        && most == Node.Repeat.UNBOUNDED
                        && greedy
                ? Outline.core(body)
                : null;
        isRun = repeated != null;
        onlyClass = encoding == Encoding.UTF8 && Objects.requireNonNullElse(repeated, core) instanceof Node.OneOf oneOf
                ? Program.set(oneOf, encoding)
                : null;
        // This also refuses a pattern that is too large before any data is read.
        boolean plain = outline.whole() && !outline.missesSome();
        firstBytes = plain ? List.of() : Lookahead.firstBytes(programs().getFirst());
    }

    public static Search regex(byte[] pattern, Encoding encoding, boolean ignoreCase) {
        Parser parser = new Parser(new String(pattern, encoding.charset()), encoding, ignoreCase);
        return new Search(parser.parse(), encoding, parser.groups);
    }

    /// Plain text, anywhere in a row.
    public static Search text(byte[] text, Encoding encoding, boolean ignoreCase) {
        return anchored(literals(text, encoding, ignoreCase), false, false, encoding);
    }

    public static Search prefix(byte[] text, Encoding encoding, boolean ignoreCase) {
        return anchored(literals(text, encoding, ignoreCase), true, false, encoding);
    }

    public static Search suffix(byte[] text, Encoding encoding, boolean ignoreCase) {
        return anchored(literals(text, encoding, ignoreCase), false, true, encoding);
    }

    /// A pattern of SQL's LIKE, for [#test] alone.
    public static Search like(byte[] pattern, Encoding encoding, boolean ignoreCase) {
        Node anything = new Node.Repeat(Node.ANY, 0, Node.Repeat.UNBOUNDED, false);
        List<Node> parts = new ArrayList<>();
        Cursor in = new Cursor(new String(pattern, encoding.charset()));
        while (in.peek() != Cursor.END) {
            if (in.take("%")) {
                parts.add(anything);
            } else if (in.take("_")) {
                parts.add(Node.ANY);
            } else if (in.take("\\") && in.peek() == Cursor.END) {
                throw new ArgumentException(
                        "the pattern ends with a backslash that escapes nothing; write two for one");
            } else {
                parts.add(encoding.literal(in.next(), ignoreCase));
            }
        }
        List<Node> rest = parts.stream().dropWhile(anything::equals).toList();
        List<Node> inner =
                rest.reversed().stream().dropWhile(anything::equals).toList().reversed();
        return anchored(inner, rest.size() == parts.size(), inner.size() == rest.size(), encoding);
    }

    public Encoding encoding() {
        return encoding;
    }

    /// The name of each group, which is empty if it has none.
    public List<String> groupNames() {
        return groupNames;
    }

    /// A test of whether a row of this piece has a match.
    public Measure test(Strings text, Scope scratch) {
        Needle needle = outline.needle();
        if (needle == null || !isAnchored() || !outline.whole() || outline.missesSome()) {
            return finder(text, scratch).test();
        }
        // All ones where it applies, so that the test has no branch.
        long fromEnd = outline.atStart() ? 0 : -1;
        long exact = outline.atStart() && outline.atEnd() ? -1 : 0;
        return (bytes, start, end) -> {
            long spare = end - start - needle.length();
            long difference = needle.difference(bytes, start + (Math.max(0, spare) & fromEnd)) | (spare & exact);
            return Signs.bit(~(Signs.nonZero(difference) | spare));
        };
    }

    public Finder finder(Strings text, Scope scratch) {
        if (onlyClass != null) {
            return isRun ? new RunFinder(onlyClass, text, scratch) : new CharacterFinder(onlyClass, text, scratch);
        }
        Needle needle = outline.needle();
        // An anchored automaton gives up on most rows at once, which no pass over all their bytes can beat.
        NeedleFinder screen = needle == null || isAnchored() || (outline.missesSome() && hasRareCases(text, scratch))
                ? null
                : new NeedleFinder(needle, text, scratch);
        if (screen != null && outline.whole()) {
            return screen;
        }
        boolean marksStarts = !firstBytes.isEmpty() && !outline.atStart() && (screen == null || !outline.leads());
        Marks starts = marksStarts ? Marks.of(firstBytes, text, scratch) : null;
        return new RegexFinder(outline, automata(), encoding, text.bytes(), screen, starts);
    }

    public Groups groups(Strings text, Scope scratch) {
        return new Groups(programs().getFirst(), groupNames.size(), text.bytes(), scratch);
    }

    private boolean isAnchored() {
        return outline.atStart() || outline.atEnd();
    }

    private synchronized RegexFinder.Automata automata() {
        return automata.computeIfAbsent(
                Thread.currentThread(),
                _ -> new RegexFinder.Automata(programs().getFirst(), programs().getLast(), outline.atStart()));
    }

    /// Forwards, then backwards. Plain text seldom needs them.
    private synchronized List<Program> programs() {
        if (programs == null) {
            programs = List.of(new Program(pattern, encoding, false), new Program(pattern, encoding, true));
        }
        return programs;
    }

    private static boolean hasRareCases(Strings text, Scope scratch) {
        return CASES_OUTSIDE_ASCII.stream()
                .anyMatch(letter -> Marks.of(letter, text, scratch).any(0, text.size()) != 0);
    }

    private static List<Node> literals(byte[] text, Encoding encoding, boolean ignoreCase) {
        return new String(text, encoding.charset())
                .codePoints()
                .<Node>mapToObj(character -> encoding.literal(character, ignoreCase))
                .toList();
    }

    private static Search anchored(List<Node> parts, boolean atStart, boolean atEnd, Encoding encoding) {
        List<Node> all = new ArrayList<>(parts);
        if (atStart) {
            all.addFirst(Node.Anchor.TEXT_START);
        }
        if (atEnd) {
            all.addLast(Node.Anchor.TEXT_END);
        }
        return new Search(new Node.Sequence(all), encoding, List.of());
    }
}
