package dev.sagitta.compute.internal.select;

import dev.sagitta.core.internal.loop.Width;
import dev.sagitta.core.internal.memory.Buffer;

/// Copies one among values of a fixed width. A loop holds its mover as a constant, for the reason that [Width] gives.
sealed interface Mover {
    int LONGEST_IN_WORDS = 32;

    static Mover of(int width) {
        if (Integer.bitCount(width) == 1 && width <= Long.BYTES) {
            return new Primitive(Width.of(width));
        }
        return width % Long.BYTES == 0 && width <= LONGEST_IN_WORDS ? new Words(width) : new Bytes(width);
    }

    void copy(Buffer source, long index, Buffer target, long targetIndex);

    record Primitive(Width width) implements Mover {
        @Override
        public void copy(Buffer source, long index, Buffer target, long targetIndex) {
            width.set(target, targetIndex, width.get(source, index));
        }
    }

    record Words(int width) implements Mover {
        @Override
        public void copy(Buffer source, long index, Buffer target, long targetIndex) {
            source.copyWords(index * width, target, targetIndex * width, width / Long.BYTES);
        }
    }

    record Bytes(int width) implements Mover {
        @Override
        public void copy(Buffer source, long index, Buffer target, long targetIndex) {
            source.copyTo(index * width, target, targetIndex * width, width);
        }
    }
}
