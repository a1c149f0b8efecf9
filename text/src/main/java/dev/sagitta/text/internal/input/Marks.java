package dev.sagitta.text.internal.input;

import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Strides;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.lang.invoke.MethodHandles;

/// A bit for each byte of a text that is a quote, a line feed, a carriage return or the `other` character.
public record Marks(byte other, Buffer quotes, Buffer others, Buffer feeds, Buffer returns) {
    private static final Shape<Boolean, MarkLoop> VECTOR =
            new Shape<>(MethodHandles.lookup(), "VectorMarks", MarkLoop.class);
    private static final MarkLoop SCALAR = new ScalarMarks();
    /// Less text does not repay the time that the Vector API takes to start.
    private static final int SHORTEST_FOR_VECTORS = 32 << 10;

    /// Zeros must follow the text, for two words.
    static Marks of(Buffer text, int length, byte other, Scope scope) {
        long bits = (length + (long) Long.SIZE) & -Long.SIZE;
        Marks marks = new Marks(
                other,
                scope.allocateBits(bits),
                scope.allocateBits(bits),
                scope.allocateBits(bits),
                scope.allocateBits(bits));
        MarkLoop loop = length >= SHORTEST_FOR_VECTORS && Lanes.useMasks(Lane.signed(1)) ? VECTOR.of(true) : SCALAR;
        Strides.forEach(loop, bits, (from, to) -> loop.mark(text, marks, from, to));
        return marks;
    }

    public boolean hasOthers() {
        long bits = others.size() * Byte.SIZE;
        return new Bitmap(others, 0).next(true, 0, bits) < bits;
    }

    public boolean hasOther(int from, int to) {
        return new Bitmap(others, 0).next(true, from, to) < to;
    }

    /// A bit for each byte that is marked at all, and for all from `length` on, for at least a word.
    public Buffer any(int length, Scope scope) {
        long words = quotes.size() / Long.BYTES;
        Buffer any = scope.allocate(words + 2, Long.BYTES);
        for (long word = 0; word < words; word++) {
            any.setLong(
                    word, quotes.getLong(word) | others.getLong(word) | feeds.getLong(word) | returns.getLong(word));
        }
        any.setLong(length >> 6, any.getLong(length >> 6) | (-1L << length));
        any.from(words * Long.BYTES).view().fill((byte) -1);
        return any;
    }

    boolean isInFirstLine(int at) {
        return new Bitmap(feeds, 0).next(true, 0, at) == at && new Bitmap(returns, 0).next(true, 0, at) == at;
    }

    /// How many lines end in a range. A carriage return and its line feed count once, at the first.
    public int lines(int from, int to) {
        if (from >= to) {
            return 0;
        }
        int first = from >> 6;
        int last = (to - 1) >> 6;
        int count = 0;
        for (int word = first; word <= last; word++) {
            count += Long.bitCount(lineEnds(word));
        }
        return count
                - Long.bitCount(lineEnds(first) & ~(-1L << from))
                - Long.bitCount(lineEnds(last) & (-2L << (to - 1)));
    }

    private long lineEnds(int word) {
        long own = returns.getLong(word);
        long before = word == 0 ? 0 : returns.getLong(word - 1L);
        return own | (feeds.getLong(word) & ~((own << 1) | (before >>> (Long.SIZE - 1))));
    }
}
