package dev.sagitta.compute.internal.text.search;

import dev.sagitta.compute.internal.text.scan.CharacterSet;
import dev.sagitta.core.ArgumentException;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// A pattern as a graph of steps, to be read forwards or backwards. It never changes once made.
final class Program {
    /// The step that ends a match.
    static final int MATCH = 0;

    static final int MOST_STEPS = 500_000;

    enum Kind {
        MATCH,
        /// Passes one character of the set that the argument numbers.
        CHARACTER,
        /// Tries the next step first, and the argument second.
        FORK,
        /// Goes on if the anchor that the argument numbers holds.
        ANCHOR,
        /// Notes the position in the slot that the argument numbers: a group's start, then its end.
        NOTE
    }

    private static final Node.Anchor[] ANCHORS = Node.Anchor.values();

    final Encoding encoding;
    final boolean backwards;
    final CharacterSet[] sets;
    /// The first step of a match that starts right here.
    final int start;
    /// The first step of a match that starts here or later.
    final int looseStart;

    Kind[] kinds = new Kind[16];
    int[] nexts = new int[16];
    int[] arguments = new int[16];
    /// For each fork, how many come before it.
    int[] forkNumbers = new int[16];

    int size;
    int forks;
    boolean hasAnchors;

    private final Map<Node, Integer> setNumbers = new LinkedHashMap<>();

    Program(Node pattern, Encoding encoding, boolean backwards) {
        this.encoding = encoding;
        this.backwards = backwards;
        start = compile(pattern, add(Kind.MATCH, 0, 0));
        looseStart = repeat(new Node.Repeat(Node.ANY, 0, Node.Repeat.UNBOUNDED, false), start);
        sets = setNumbers.keySet().stream().map(node -> set(node, encoding)).toArray(CharacterSet[]::new);
    }

    Node.Anchor anchor(int step) {
        return ANCHORS[arguments[step]];
    }

    /// Adds the steps of `node`, which lead to `next`, and returns the first.
    private int compile(Node node, int next) {
        return switch (node) {
            case Node.Literal _, Node.OneOf _ ->
                add(Kind.CHARACTER, next, setNumbers.computeIfAbsent(node, _ -> setNumbers.size()));
            case Node.Anchor anchor -> {
                hasAnchors = true;
                yield add(Kind.ANCHOR, next, Arrays.asList(ANCHORS).indexOf(anchor));
            }
            case Node.Group(int index, Node body) ->
                add(Kind.NOTE, compile(body, add(Kind.NOTE, next, 2 * index + 1)), 2 * index);
            case Node.Sequence(List<Node> parts) -> {
                int first = next;
                for (Node part : backwards ? parts : parts.reversed()) {
                    first = compile(part, first);
                }
                yield first;
            }
            case Node.Choice(List<Node> choices) -> {
                int first = compile(choices.getLast(), next);
                for (Node choice : choices.subList(0, choices.size() - 1).reversed()) {
                    first = add(Kind.FORK, compile(choice, next), first);
                }
                yield first;
            }
            case Node.Repeat repeat -> repeat(repeat, next);
        };
    }

    private int repeat(Node.Repeat repeat, int next) {
        int first = next;
        int required = repeat.least();
        if (repeat.most() == Node.Repeat.UNBOUNDED) {
            int again = add(Kind.FORK, next, next);
            int body = compile(repeat.body(), again);
            (repeat.greedy() ? nexts : arguments)[again] = body;
            first = required-- > 0 ? body : optional(body, next, repeat.greedy());
        }
        for (int copy = repeat.least(); copy < repeat.most(); copy++) {
            first = optional(compile(repeat.body(), first), next, repeat.greedy());
        }
        for (int copy = 0; copy < required; copy++) {
            first = compile(repeat.body(), first);
        }
        return first;
    }

    private int optional(int body, int next, boolean greedy) {
        return greedy ? add(Kind.FORK, body, next) : add(Kind.FORK, next, body);
    }

    private int add(Kind kind, int next, int argument) {
        if (size == MOST_STEPS) {
            throw new ArgumentException("the pattern has more than " + MOST_STEPS + " parts, counting each repeat");
        }
        if (size == kinds.length) {
            kinds = Arrays.copyOf(kinds, 2 * size);
            nexts = Arrays.copyOf(nexts, 2 * size);
            arguments = Arrays.copyOf(arguments, 2 * size);
            forkNumbers = Arrays.copyOf(forkNumbers, 2 * size);
        }
        kinds[size] = kind;
        nexts[size] = next;
        arguments[size] = argument;
        forkNumbers[size] = kind == Kind.FORK ? forks++ : 0;
        return size++;
    }

    /// The characters that a literal or a class stands for.
    static CharacterSet set(Node node, Encoding encoding) {
        if (node instanceof Node.Literal(int codePoint, boolean folds)) {
            List<Integer> cases = folds ? encoding.cases(codePoint) : List.of(codePoint);
            return new CharacterSet(
                    folds ? cases::contains : other -> other == codePoint, Collections.max(cases) >= 0x80);
        }
        Node.OneOf oneOf = (Node.OneOf) node;
        return new CharacterSet(oneOf.members(), oneOf.beyondAscii());
    }
}
