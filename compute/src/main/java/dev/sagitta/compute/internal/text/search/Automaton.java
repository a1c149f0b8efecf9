package dev.sagitta.compute.internal.text.search;

import dev.sagitta.compute.internal.text.scan.Characters;
import dev.sagitta.core.internal.memory.Buffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Runs a [Program] with one table lookup for each character, and fills the table as the text needs it. For one thread.
///
/// A state is the steps that are still in the running, best first. A match shows one character late, as anchors must
/// see what follows. A table that grows too large is forgotten, so memory is bounded and time stays linear.
final class Automaton {
    /// Which end of a match is wanted.
    enum Goal {
        ANY,
        /// That of the leftmost match, which of several is the one that the pattern prefers.
        PREFERRED,
        FARTHEST
    }

    // A row's columns. Column 0 is never filled, so a byte without a column leaves the quick loop.
    private static final int MATCHED_MASK = 1;
    private static final int NO_CHARACTER = 2;
    // An entry is the start of the next state's row, or one of these.
    private static final int UNKNOWN = 0;
    private static final int STOP = -1;
    private static final int MATCH_AND_STOP = -2;

    private static final int MOST_CELLS = 1 << 21;

    private final Program program;
    private final Goal goal;
    private final int firstStep;
    private final Alphabet alphabet;
    private final List<State> states = new ArrayList<>();
    private final Map<State, Integer> rows = new HashMap<>();
    private final int[] startRows = new int[Side.values().length];
    private final BitSet visited = new BitSet();
    private final BitSet reached = new BitSet();
    private final int[] pending;
    private final int[] survivors;
    private int width = 16;
    private int[] table = new int[16 * width];
    private int cells;
    private long reach;

    /// @param steps a buffer, for its `equals`
    /// @param matched whether a match ended before the last character
    record State(IntBuffer steps, Side behind, boolean matched) {}

    Automaton(Program program, Goal goal, boolean anchored) {
        this.program = program;
        this.goal = goal;
        firstStep = anchored ? program.start : program.looseStart;
        alphabet = new Alphabet(program, NO_CHARACTER + 1);
        pending = new int[program.forks + 1];
        survivors = new int[program.size];
    }

    /// Reads from `from` to `limit` in the row from `start` up to `end`. Returns where a match ends, or -1.
    @SuppressWarnings("EnumOrdinal")
    long run(Buffer bytes, long start, long end, long from, long limit) {
        boolean backwards = program.backwards;
        Side behind = !program.hasAnchors
                ? Side.OTHER
                : backwards ? Side.after(bytes, from, end) : Side.before(bytes, start, from);
        int row = startRows[behind.ordinal()];
        if (row == UNKNOWN) {
            row = rowOf(first(behind));
            startRows[behind.ordinal()] = row;
        }
        int[] columns = alphabet.byByte;
        long lag = backwards ? -1 : 0;
        long found = -1;
        for (long at = from; ; ) {
            int[] known = table;
            int next = UNKNOWN;
            for (; at != limit; at += lag | 1) {
                next = known[row + columns[bytes.getByte(at + lag) & 0xFF]];
                if (next <= UNKNOWN) {
                    break;
                }
                row = next;
                found ^= (found ^ at) & known[row + MATCHED_MASK];
            }
            for (int[] pairs = alphabet.byPair; next == UNKNOWN && Math.abs(limit - at) > 1; at += 2 * (lag | 1)) {
                int lead = bytes.getByte(at + 2 * lag);
                int character = Characters.pair(lead, bytes.getByte(at + 2 * lag + 1));
                int after = Characters.startsPair(lead) && character < pairs.length
                        ? known[row + pairs[character]]
                        : UNKNOWN;
                if (after <= UNKNOWN) {
                    break;
                }
                row = after;
                found ^= (found ^ at) & known[row + MATCHED_MASK];
            }
            reach = at;
            if (next < UNKNOWN) {
                return next == MATCH_AND_STOP ? at : found;
            }
            if (at == (backwards ? start : end)) {
                return follow(row, NO_CHARACTER) == MATCH_AND_STOP ? at : found;
            }
            long after =
                    backwards ? program.encoding.previous(bytes, start, at) : program.encoding.next(bytes, at, end);
            row = follow(row, alphabet.column(program.encoding.characterAt(bytes, Math.min(at, after))));
            found = row == MATCH_AND_STOP || (row > 0 && table[row + MATCHED_MASK] != 0) ? at : found;
            if (row < 0 || (backwards && after < limit)) {
                return found;
            }
            at = after;
        }
    }

    /// How far the last [#run] read.
    long reach() {
        return reach;
    }

    State first(Side behind) {
        return new State(IntBuffer.wrap(new int[] {firstStep}), behind, false);
    }

    /// One step forwards without the table, over the character at `at` or the row's end.
    State after(State state, Buffer bytes, long at, long end) {
        int column = at == end ? NO_CHARACTER : alphabet.column(program.encoding.characterAt(bytes, at));
        makeRoom(column);
        return after(state, column);
    }

    private int follow(int row, int column) {
        int next = column < width ? table[row + column] : UNKNOWN;
        return next != UNKNOWN ? next : learn(row, column);
    }

    private int learn(int row, int column) {
        State state = states.get(row / width - 1);
        makeRoom(column);
        int source = rowOf(state);
        State target = after(state, column);
        boolean stops = !target.steps().hasRemaining() || (target.matched() && goal == Goal.ANY);
        int entry = !stops ? rowOf(target) : target.matched() ? MATCH_AND_STOP : STOP;
        table[source + column] = entry;
        return entry;
    }

    /// Every column that the alphabet gives out must come by here, as the quick loops do not check one.
    private void makeRoom(int column) {
        if (column < width && cells <= MOST_CELLS) {
            return;
        }
        width = Math.max(width, 2 * Integer.highestOneBit(column));
        states.clear();
        rows.clear();
        cells = 0;
        Arrays.fill(startRows, UNKNOWN);
        Arrays.fill(table, UNKNOWN);
    }

    private int rowOf(State state) {
        return rows.computeIfAbsent(state, _ -> {
            states.add(state);
            // The state's own objects count as about 48 cells.
            cells += width + state.steps().remaining() + 48;
            int row = states.size() * width;
            if (row + width > table.length) {
                table = Arrays.copyOf(table, 2 * (row + width));
            }
            table[row + MATCHED_MASK] = state.matched() ? -1 : 0;
            return row;
        });
    }

    private State after(State state, int column) {
        Side ahead = column == NO_CHARACTER ? Side.NOTHING : alphabet.side(column);
        Side left = program.backwards ? ahead : state.behind();
        Side right = program.backwards ? state.behind() : ahead;
        visited.clear();
        reached.clear();
        int count = 0;
        int waiting = 0;
        // Once the preferred way has matched, the ways behind it no longer count.
        for (int i = 0; (waiting > 0 || i < state.steps().remaining()) && !isDecided(); ) {
            int step = waiting > 0 ? pending[--waiting] : state.steps().get(i++);
            for (boolean goesOn = true; goesOn && !visited.get(step); step = program.nexts[step]) {
                visited.set(step);
                Program.Kind kind = program.kinds[step];
                int next = program.nexts[step];
                if (kind == Program.Kind.FORK) {
                    pending[waiting++] = program.arguments[step];
                } else if (kind == Program.Kind.CHARACTER && passes(step, column) && !reached.get(next)) {
                    reached.set(next);
                    survivors[count++] = next;
                }
                goesOn = kind == Program.Kind.ANCHOR
                        ? program.anchor(step).holds(left, right)
                        : kind != Program.Kind.CHARACTER;
            }
        }
        int[] steps = Arrays.copyOf(survivors, count);
        if (goal != Goal.PREFERRED) {
            Arrays.sort(steps);
        }
        return new State(IntBuffer.wrap(steps), ahead, visited.get(Program.MATCH));
    }

    private boolean isDecided() {
        return goal != Goal.FARTHEST && visited.get(Program.MATCH);
    }

    private boolean passes(int step, int column) {
        return column != NO_CHARACTER && alphabet.isIn(column, program.arguments[step]);
    }
}
