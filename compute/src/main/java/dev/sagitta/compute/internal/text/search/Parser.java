package dev.sagitta.compute.internal.text.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Reads a regular expression in RE2's syntax.
final class Parser {
    private static final int MOST_REPEATS = 1000;
    private static final int MOST_DEPTH = 250;
    private static final Pattern COUNTS = Pattern.compile("\\{(0|[1-9]\\d{0,8})(,(0|[1-9]\\d{0,8})?)?}");
    private static final Pattern NAME = Pattern.compile("\\?P?<([\\p{L}\\p{M}\\p{N}_]++)>");
    private static final Pattern FLAGS = Pattern.compile("\\?([imsU]*+)(?:-([imsU]++))?([:)])");
    private static final String FLAG_LETTERS = "imsU";
    private static final int IGNORE_CASE = 1;
    private static final int MULTILINE = 2;
    private static final int DOT_ALL = 4;
    private static final int UNGREEDY = 8;
    private static final Node NOT_NEWLINE = new Node.OneOf(character -> character != '\n', true);

    /// The name of each group, which is empty if it has none.
    final List<String> groups = new ArrayList<>();

    private final Cursor in;
    private final Encoding encoding;
    private int flags;

    Parser(String pattern, Encoding encoding, boolean ignoreCase) {
        this.in = new Cursor(pattern);
        this.encoding = encoding;
        this.flags = ignoreCase ? IGNORE_CASE : 0;
    }

    Node parse() {
        Node whole = choice(0);
        if (in.take(")")) {
            throw in.fault("a ) without its (", in.position() - 1);
        }
        return whole;
    }

    private Node choice(int depth) {
        List<Node> choices = new ArrayList<>();
        do {
            choices.add(sequence(depth));
        } while (in.take("|"));
        return choices.size() == 1 ? choices.getFirst() : new Node.Choice(choices);
    }

    private Node sequence(int depth) {
        List<Node> parts = new ArrayList<>();
        while (in.peek() != Cursor.END && !in.sees("|") && !in.sees(")")) {
            int from = in.position();
            Node.Repeat operator = operator();
            if (operator != null) {
                parts.add(repeated(parts, operator, from));
            } else if (in.take("(")) {
                addGroup(parts, depth, from);
            } else if (in.take("\\Q")) {
                while (in.peek() != Cursor.END && !in.take("\\E")) {
                    parts.add(encoding.literal(in.next(), has(IGNORE_CASE)));
                }
            } else {
                parts.add(single());
            }
        }
        return new Node.Sequence(parts);
    }

    /// The repeat that comes next, still without its body, or null.
    private Node.@Nullable Repeat operator() {
        int least = in.sees("+") ? 1 : 0;
        int most = in.sees("?") ? 1 : Node.Repeat.UNBOUNDED;
        if (!in.take("*") && !in.take("+") && !in.take("?")) {
            MatchResult counts = in.sees("{") ? in.take(COUNTS) : null;
            if (counts == null) {
                return null;
            }
            least = Integer.parseInt(counts.group(1));
            most = counts.group(2) == null ? least : counts.group(3) == null ? most : Integer.parseInt(counts.group(3));
        }
        return new Node.Repeat(Node.ANY, least, most, in.take("?") == has(UNGREEDY));
    }

    private Node repeated(List<Node> parts, Node.Repeat operator, int from) {
        if (parts.isEmpty()) {
            throw in.fault("nothing to repeat", from);
        }
        Node body = parts.removeLast();
        if (body instanceof Node.Repeat) {
            throw in.fault("a repeat of a repeat", from);
        }
        if (operator.most() != Node.Repeat.UNBOUNDED && operator.most() < operator.least()) {
            throw in.fault("counts in the wrong order", from);
        }
        Node repeat = new Node.Repeat(body, operator.least(), operator.most(), operator.greedy());
        if (copies(repeat) > MOST_REPEATS) {
            throw in.fault("more than " + MOST_REPEATS + " repeats", from);
        }
        return repeat;
    }

    /// How often the innermost part is written out when counted repeats are.
    private static long copies(Node node) {
        return switch (node) {
            case Node.Sequence(List<Node> parts) -> mostCopies(parts);
            case Node.Choice(List<Node> choices) -> mostCopies(choices);
            case Node.Group group -> copies(group.body());
            case Node.Repeat repeat -> Math.max(1, Math.max(repeat.least(), repeat.most())) * copies(repeat.body());
            default -> 1;
        };
    }

    private static long mostCopies(List<Node> nodes) {
        long most = 1;
        for (Node node : nodes) {
            most = Math.max(most, copies(node));
        }
        return most;
    }

    private void addGroup(List<Node> parts, int depth, int from) {
        int outerFlags = flags;
        int index = groups.size();
        MatchResult name = in.take(NAME);
        boolean captures = name != null || !in.sees("?");
        if (captures) {
            groups.add(name == null ? "" : name.group(1));
        } else if (!readFlags(from)) {
            return;
        }
        if (depth == MOST_DEPTH) {
            throw in.fault("groups more than " + MOST_DEPTH + " deep", from);
        }
        Node body = choice(depth + 1);
        if (!in.take(")")) {
            throw in.fault("a ( without its )", from);
        }
        flags = outerFlags;
        parts.add(captures ? new Node.Group(index, body) : body);
    }

    /// Returns whether they open a group, rather than last to the end of the present one.
    private boolean readFlags(int from) {
        MatchResult changes = in.take(FLAGS);
        if (changes == null) {
            in.next();
            in.next();
            throw in.fault("a kind of group that RE2's syntax lacks, such as a lookaround,", from);
        }
        flags = (flags | bits(changes.group(1))) & ~bits(Objects.requireNonNullElse(changes.group(2), ""));
        return changes.group(3).equals(":");
    }

    private static int bits(String letters) {
        return letters.chars().map(letter -> 1 << FLAG_LETTERS.indexOf(letter)).reduce(0, (some, more) -> some | more);
    }

    private Node single() {
        if (in.take(".")) {
            return has(DOT_ALL) ? Node.ANY : NOT_NEWLINE;
        } else if (in.take("^")) {
            return has(MULTILINE) ? Node.Anchor.LINE_START : Node.Anchor.TEXT_START;
        } else if (in.take("$")) {
            return has(MULTILINE) ? Node.Anchor.LINE_END : Node.Anchor.TEXT_END;
        } else if (in.take("\\A")) {
            return Node.Anchor.TEXT_START;
        } else if (in.take("\\z")) {
            return Node.Anchor.TEXT_END;
        } else if (in.take("\\b")) {
            return Node.Anchor.WORD_EDGE;
        } else if (in.take("\\B")) {
            return Node.Anchor.NO_WORD_EDGE;
        } else if (encoding == Encoding.BYTES && in.take("\\C")) {
            return Node.ANY;
        }
        return new ClassParser(in, encoding, has(IGNORE_CASE)).parse();
    }

    private boolean has(int flag) {
        return (flags & flag) != 0;
    }
}
