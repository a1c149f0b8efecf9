package dev.sagitta.compute.internal.text.search;

import dev.sagitta.compute.internal.text.scan.Needle;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What every match of a pattern has in common, which decides how it is searched for.
///
/// @param atStart whether a match starts where its row does
/// @param needle the longest plain text that a match contains
/// @param leads whether a match starts with the needle
/// @param whole whether a match is nothing but the needle
/// @param missesSome whether the needle has a letter with a case outside ASCII, and so does not find that
record Outline(
        boolean atStart, boolean atEnd, @Nullable Needle needle, boolean leads, boolean whole, boolean missesSome) {
    private static final int WITHOUT_CASE = ~('a' - 'A');

    static Outline of(Node pattern, Encoding encoding) {
        List<Node> all = new ArrayList<>();
        flatten(pattern, all);
        boolean atStart = !all.isEmpty() && all.getFirst() == Node.Anchor.TEXT_START;
        boolean atEnd = !all.isEmpty() && all.getLast() == Node.Anchor.TEXT_END;
        List<Node> parts = all.subList(atStart ? 1 : 0, all.size() - (atEnd ? 1 : 0));
        int best = 0;
        int longest = 0;
        for (int end = 1, length = 0; end <= parts.size(); end++) {
            length = isPlain(parts.get(end - 1)) ? length + 1 : 0;
            if (length > longest) {
                longest = length;
                best = end - length;
            }
        }
        List<Node.Literal> plain = parts.subList(best, best + longest).stream()
                .map(Node.Literal.class::cast)
                .toList();
        boolean missesSome = encoding == Encoding.UTF8
                && plain.stream().anyMatch(part -> part.folds() && Encoding.hasCaseOutsideAscii(part.codePoint()));
        Needle needle = plain.isEmpty() ? null : needle(plain, encoding);
        return new Outline(atStart, atEnd, needle, best == 0 && !atStart, longest == parts.size(), missesSome);
    }

    /// The one part that a pattern consists of, inside any groups, or else the pattern.
    static Node core(Node pattern) {
        List<Node> parts = new ArrayList<>();
        flatten(pattern, parts);
        return parts.size() == 1 ? parts.getFirst() : pattern;
    }

    private static void flatten(Node node, List<Node> parts) {
        switch (node) {
            case Node.Sequence sequence -> sequence.parts().forEach(part -> flatten(part, parts));
            case Node.Group group -> flatten(group.body(), parts);
            default -> parts.add(node);
        }
    }

    private static boolean isPlain(Node node) {
        return node instanceof Node.Literal(int codePoint, boolean folds)
                && (!folds || codePoint < 0x80)
                && Character.getType(codePoint) != Character.SURROGATE;
    }

    private static Needle needle(List<Node.Literal> plain, Encoding encoding) {
        ByteArrayOutputStream values = new ByteArrayOutputStream();
        ByteArrayOutputStream masks = new ByteArrayOutputStream();
        for (Node.Literal part : plain) {
            int mask = part.folds() ? WITHOUT_CASE : -1;
            for (byte value : Character.toString(part.codePoint()).getBytes(encoding.charset())) {
                values.write(value & mask);
                masks.write(mask);
            }
        }
        return new Needle(values.toByteArray(), masks.toByteArray());
    }
}
