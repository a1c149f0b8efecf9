package dev.sagitta.compute.internal.text.scan;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Remembers a function of code points as they are met. A result of 0 is computed each time.
///
/// Threads may share one whose function is pure: a lost write only costs another call.
public final class CodePointTable {
    private static final int PAGE_BITS = 10;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;

    private final int[] @Nullable [] pages = new int[(Character.MAX_CODE_POINT >> PAGE_BITS) + 1][];
    private final IntUnaryOperator function;
    private volatile int @Nullable [] pairs;

    public CodePointTable(IntUnaryOperator function) {
        this.function = function;
    }

    public int get(int codePoint) {
        int[] page = pages[codePoint >> PAGE_BITS];
        int known = page == null ? 0 : page[codePoint & (PAGE_SIZE - 1)];
        return known != 0 ? known : learn(codePoint);
    }

    /// The results for all code points below [Characters#PAIRS], for a loop that should make no call.
    public int[] pairs() {
        int[] all = pairs;
        if (all == null) {
            all = IntStream.range(0, Characters.PAIRS).map(function).toArray();
            pairs = all;
        }
        return all;
    }

    private int learn(int codePoint) {
        int[] page = pages[codePoint >> PAGE_BITS];
        if (page == null) {
            page = new int[PAGE_SIZE];
            pages[codePoint >> PAGE_BITS] = page;
        }
        int value = function.applyAsInt(codePoint);
        page[codePoint & (PAGE_SIZE - 1)] = value;
        return value;
    }
}
