package dev.sagitta.compute.internal.arithmetic;

import dev.sagitta.core.internal.memory.Buffer;

/// Takes the absolute value, the negation or the sign of decimals of several words.
interface WideSignLoop {
    record Spec(Lanewise operation, int words) {}

    void run(Buffer values, long length, Buffer out);
}
