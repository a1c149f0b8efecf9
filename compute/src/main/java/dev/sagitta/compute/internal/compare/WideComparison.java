package dev.sagitta.compute.internal.compare;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.core.internal.data.BitWriter;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DecimalType;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/// Compares decimals of 128 or 256 bits: all their words at once as lanes, and then the bits of the answers.
final class WideComparison {
    // Few enough that every pass but the first finds them in the nearest cache.
    private static final int BLOCK_ROWS = 512;

    private final Comparison comparison;
    private final int width;
    private final int words;
    private final BinaryLoop equal = loop(Comparison.EQUAL, Lane.signed(Long.BYTES));
    private final BinaryLoop below = loop(Comparison.LESS, Lane.unsigned(Long.BYTES));
    private final BinaryLoop less = loop(Comparison.LESS, Lane.signed(Long.BYTES));

    WideComparison(Comparison comparison, DecimalType type) {
        this.comparison = comparison;
        this.width = type.bits() / Byte.SIZE;
        this.words = type.bits() / Long.SIZE;
    }

    void compare(Work work) {
        try (Scope scratch = Scope.open()) {
            int first = comparison.asksGreater() ? 1 : 0;
            LongFunction<Buffer> left = blocks(work, first, scratch);
            LongFunction<Buffer> right = blocks(work, 1 - first, scratch);
            List<Buffer> masks = Stream.generate(() -> scratch.allocateBits((long) BLOCK_ROWS * words))
                    .limit(3)
                    .toList();
            for (long row = 0; row < work.length(); row += BLOCK_ROWS) {
                long rows = Math.min(BLOCK_ROWS, work.length() - row);
                List<BinaryLoop> tests = comparison.needsOrder() ? List.of(equal, below, less) : List.of(equal);
                for (int test = 0; test < tests.size(); test++) {
                    tests.get(test)
                            .run(left.apply(row), right.apply(row), masks.get(test), Bitmap.ALL_SET, 0, rows * words);
                }
                fold(masks.get(0), masks.get(1), masks.get(2), rows, work.out().from(row / Byte.SIZE));
            }
        }
    }

    /// From the lowest word up, a word that is equal passes on the answer of those below it.
    private void fold(Buffer equalWords, Buffer belowWords, Buffer lessWords, long rows, Buffer out) {
        long highestWords = words == 2 ? 0xAAAAAAAAAAAAAAAAL : 0x8888888888888888L;
        int rowsPerMask = Long.SIZE / words;
        boolean orders = comparison.needsOrder();
        BitWriter answers = new BitWriter(out);
        for (int i = 0; (long) i * rowsPerMask < rows; i++) {
            long same = equalWords.getLong(i);
            long lower = orders ? belowWords.getLong(i) : ~same;
            long passed = lower;
            for (int word = 1; word < words; word++) {
                passed = (orders && word == words - 1 ? lessWords.getLong(i) : lower) | (same & passed << 1);
            }
            int count = (int) Math.min(rowsPerMask, rows - (long) i * rowsPerMask);
            answers.append(
                    Long.compress(comparison.answersFromTest(passed), highestWords) & Bitmap.lowBits(count), count);
        }
        answers.finish();
    }

    /// An argument's values from a row on. A constant is repeated to fill a block.
    private LongFunction<Buffer> blocks(Work work, int argument, Scope scratch) {
        Buffer values = work.values(argument);
        if (work.input(argument).length() == work.length()) {
            return row -> values.from(row * width);
        }
        Buffer repeated = scratch.allocate(Math.min(BLOCK_ROWS, work.length()), width);
        for (long at = 0; at < repeated.size(); at += width) {
            values.copyTo(0, repeated, at, width);
        }
        return _ -> repeated;
    }

    private static BinaryLoop loop(Comparison test, Lane lane) {
        return Comparison.loop(new BinaryLoop.Spec<>(test, lane, false, false));
    }
}
