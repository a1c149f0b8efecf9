package dev.sagitta.compute.internal.text.search;

import dev.sagitta.compute.internal.text.scan.ByteSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// What may come next at some steps of a [Program], if every anchor holds.
///
/// @param bytes those that the next character may start with
/// @param after the steps that follow that character
/// @param mayEnd whether the match may end with no more characters
record Lookahead(ByteSet bytes, List<Integer> after, boolean mayEnd) {
    private static final Lookahead ANYTHING = new Lookahead(ByteSet.ALL, List.of(), true);
    private static final int MOST_STEPS = 128;
    private static final int MOST_FIRST_BYTES = 3;

    static Lookahead at(Program program, List<Integer> steps) {
        Deque<Integer> pending = new ArrayDeque<>(steps);
        Set<Integer> seen = new HashSet<>();
        List<Integer> after = new ArrayList<>();
        ByteSet bytes = ByteSet.NONE;
        while (!pending.isEmpty()) {
            int step = pending.pop();
            if (seen.size() == MOST_STEPS) {
                return ANYTHING;
            } else if (!seen.add(step) || step == Program.MATCH) {
                continue;
            }
            if (program.kinds[step] == Program.Kind.CHARACTER) {
                bytes = bytes.or(program.sets[program.arguments[step]].firstBytes());
                after.add(program.nexts[step]);
            } else {
                pending.push(program.nexts[step]);
            }
            if (program.kinds[step] == Program.Kind.FORK) {
                pending.push(program.arguments[step]);
            }
        }
        return new Lookahead(bytes, after, seen.contains(Program.MATCH));
    }

    /// What each of the first few bytes of every match is among. None if a match may be empty.
    static List<ByteSet> firstBytes(Program program) {
        List<ByteSet> sets = new ArrayList<>();
        Lookahead next = at(program, List.of(program.start));
        for (; !next.mayEnd && sets.size() < MOST_FIRST_BYTES; next = at(program, next.after)) {
            sets.add(next.bytes);
            if (next.bytes.others()) {
                // The next character is an unknown number of bytes away.
                break;
            }
        }
        return sets;
    }
}
