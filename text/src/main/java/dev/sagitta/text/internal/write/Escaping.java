package dev.sagitta.text.internal.write;

import dev.sagitta.compute.internal.run.Apart;
import dev.sagitta.compute.internal.text.scan.ByteSet;
import dev.sagitta.compute.internal.text.scan.Marks;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;

/// Puts an escape in place of some ASCII characters.
final class Escaping {
    private final ByteSet escaped;
    // For each character, up to seven bytes from the lowest on, and their number in the highest.
    private final long[] escapes = new long[0x80];
    private final int longest;

    Escaping(IntPredicate needsEscape, IntFunction<String> escape) {
        this.escaped = ByteSet.of(needsEscape, false);
        int most = 0;
        for (int ascii = 0; ascii < escapes.length; ascii++) {
            String text = needsEscape.test(ascii) ? escape.apply(ascii) : "";
            for (int at = 0; at < text.length(); at++) {
                escapes[ascii] |= (long) text.charAt(at) << (at * Byte.SIZE);
            }
            escapes[ascii] |= (long) text.length() << Copying.LENGTH_SHIFT;
            most = Math.max(most, text.length());
        }
        this.longest = most;
    }

    Tokens apply(Tokens tokens, Scope scope) {
        Marks marks = tokens.marks(escaped, scope);
        long count = marks.count(0, tokens.size());
        if (count == 0) {
            return tokens;
        }
        Tokens out = Tokens.allocate(tokens.count(), tokens.size() + count * (longest - 1), scope);
        Buffer grown = scope.allocate(count + 1, Integer.BYTES);
        grown.setInt(0, 0);
        Apart.run(() -> Copying.loop().escape(tokens, marks, escapes, grown, out.bytes()));
        Apart.run(() -> moveEnds(tokens, marks, grown, out.offsets()));
        return out;
    }

    private static void moveEnds(Tokens tokens, Marks marks, Buffer grown, Buffer offsets) {
        long passed = 0;
        for (int row = 1, count = tokens.count(), start = 0; row <= count; row++) {
            int end = tokens.start(row);
            passed += marks.count(start, end);
            offsets.setInt(row, end + grown.getInt(passed));
            start = end;
        }
    }
}
