package dev.sagitta.compute.internal.text.search;

import java.util.List;
import java.util.function.IntPredicate;

/// A part of a pattern. Regular expressions, LIKE patterns and plain text all become these.
sealed interface Node {
    Node ANY = new OneOf(_ -> true, true);

    /// One character and, if it `folds`, its other cases.
    record Literal(int codePoint, boolean folds) implements Node {}

    /// A class. `beyondAscii` is false only if it is known to have no other members.
    record OneOf(IntPredicate members, boolean beyondAscii) implements Node {}

    record Sequence(List<Node> parts) implements Node {}

    /// The first that leads to a match wins.
    record Choice(List<Node> choices) implements Node {}

    /// Groups are counted from 0, in the order in which they open.
    record Group(int index, Node body) implements Node {}

    record Repeat(Node body, int least, int most, boolean greedy) implements Node {
        static final int UNBOUNDED = -1;
    }

    /// A test of what lies on the two sides of a position.
    enum Anchor implements Node {
        TEXT_START,
        TEXT_END,
        LINE_START,
        LINE_END,
        WORD_EDGE,
        NO_WORD_EDGE;

        boolean holds(Side before, Side after) {
            return switch (this) {
                case TEXT_START -> before == Side.NOTHING;
                case TEXT_END -> after == Side.NOTHING;
                case LINE_START -> before == Side.NOTHING || before == Side.NEWLINE;
                case LINE_END -> after == Side.NOTHING || after == Side.NEWLINE;
                case WORD_EDGE -> (before == Side.WORD) != (after == Side.WORD);
                case NO_WORD_EDGE -> (before == Side.WORD) == (after == Side.WORD);
            };
        }
    }
}
