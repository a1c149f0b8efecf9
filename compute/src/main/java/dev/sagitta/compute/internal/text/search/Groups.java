package dev.sagitta.compute.internal.text.search;

import dev.sagitta.compute.internal.text.scan.ByteSet;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Finds the groups inside a match whose bounds are known. For one thread.
///
/// It tries the pattern's ways in order, and never takes a fork twice at one position, so its time is linear.
public final class Groups {
    // An entry on the stack is a position, then a step to try there or, past all steps, a slot to put it back in.
    private static final int TARGET_BITS = 21;
    private static final int FIRST_SLOT = Program.MOST_STEPS;

    // For the forks that were taken, and again for the stack.
    private static final long MOST_BYTES = 1 << 30;

    private final Program program;
    private final Buffer bytes;
    private final Scope scratch;
    private final long[] slots;
    // For each step that a fork leads to, the bytes that can come next.
    private final @Nullable ByteSet[] nextBytes;
    private Buffer taken = Buffer.EMPTY;
    private Buffer stack = Buffer.EMPTY;
    private long depth;

    Groups(Program program, int count, Buffer bytes, Scope scratch) {
        this.program = program;
        this.bytes = bytes;
        this.scratch = scratch;
        slots = new long[2 * count];
        nextBytes = new ByteSet[program.size];
    }

    /// Where a group, counted from 0, starts. That and its end are -1 if it took no part in the match.
    public long start(int group) {
        return slots[2 * group];
    }

    public long end(int group) {
        return slots[2 * group + 1];
    }

    /// Works out the groups of the last match of `finder`, in the row from `start` up to `end`.
    public void resolve(Finder finder, long start, long end) {
        long words = (finder.end - finder.start + 1) * program.forks / Long.SIZE + 1;
        if (taken.size() < words * Long.BYTES) {
            taken = allocate(words);
        }
        for (long word = 0; word < words; word++) {
            taken.setLong(word, 0);
        }
        Arrays.fill(slots, -1);
        depth = 0;
        push(finder.start, program.start);
        while (depth > 0) {
            long entry = stack.getLong(--depth);
            int target = (int) entry & ((1 << TARGET_BITS) - 1);
            if (target >= FIRST_SLOT) {
                slots[target - FIRST_SLOT] = entry >> TARGET_BITS;
            } else if (matches(target, entry >> TARGET_BITS, finder, start, end)) {
                return;
            }
        }
    }

    /// Follows the preferred way from a step, and leaves the others on the stack.
    private boolean matches(int firstStep, long from, Finder match, long start, long end) {
        long at = from;
        for (int step = firstStep; step != Program.MATCH; step = program.nexts[step]) {
            Program.Kind kind = program.kinds[step];
            int argument = program.arguments[step];
            if (kind == Program.Kind.CHARACTER) {
                if (at >= match.end) {
                    return false;
                }
                int lead = bytes.getByte(at);
                if (!program.sets[argument].contains(lead >= 0 ? lead : program.encoding.characterAt(bytes, at))) {
                    return false;
                }
                at = lead >= 0 ? at + 1 : program.encoding.next(bytes, at, end);
            } else if (kind == Program.Kind.FORK) {
                long bit = (at - match.start) * program.forks + program.forkNumbers[step];
                long word = taken.getLong(bit >>> 6);
                if ((word >>> bit & 1) != 0) {
                    return false;
                }
                taken.setLong(bit >>> 6, word | 1L << bit);
                if (at == match.end || nextBytes(argument).bit(bytes.getByte(at)) != 0) {
                    push(at, argument);
                }
            } else if (kind == Program.Kind.NOTE) {
                push(slots[argument], FIRST_SLOT + argument);
                slots[argument] = at;
            } else if (!program.anchor(step).holds(Side.before(bytes, start, at), Side.after(bytes, at, end))) {
                return false;
            }
        }
        return true;
    }

    private ByteSet nextBytes(int step) {
        ByteSet known = nextBytes[step];
        if (known == null) {
            known = Lookahead.at(program, List.of(step)).bytes();
            nextBytes[step] = known;
        }
        return known;
    }

    /// At least so many words.
    private Buffer allocate(long words) {
        if (words > MOST_BYTES / Long.BYTES) {
            throw new ValueException(
                    "finding the groups in so long a match would take more than 1 GiB; use a simpler pattern");
        }
        return scratch.allocate(Math.clamp(2 * words, 512, MOST_BYTES / Long.BYTES), Long.BYTES);
    }

    private void push(long position, int target) {
        if (depth * Long.BYTES == stack.size()) {
            Buffer larger = allocate(depth + 1);
            stack.copyTo(0, larger, 0, stack.size());
            stack = larger;
        }
        stack.setLong(depth++, position << TARGET_BITS | target);
    }
}
