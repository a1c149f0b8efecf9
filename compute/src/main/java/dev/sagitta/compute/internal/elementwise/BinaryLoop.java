package dev.sagitta.compute.internal.elementwise;

import dev.sagitta.compute.internal.run.Strides;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Buffer;
import java.util.List;

/// The loop of a function with two arguments of fixed width, or with one that stands for both.
public interface BinaryLoop {
    /// No row failed.
    long DONE = -1;

    /// The constants of such a loop. The buffer of a constant argument holds one value.
    record Spec<O>(O operation, Lane lane, boolean leftConstant, boolean rightConstant) {
        public static <O> Spec<O> of(O operation, Lane lane, List<ElementFunction.Argument> arguments) {
            return new Spec<>(
                    operation,
                    lane,
                    arguments.getFirst().constant(),
                    arguments.getLast().constant());
        }
    }

    /// Computes the rows from `from` up to `to`, and returns the first valid one that fails, or [#DONE].
    long run(Buffer left, Buffer right, Buffer out, Bitmap valid, long from, long to);

    default long run(Work work) {
        Buffer left = work.values(0);
        Buffer right = work.values(work.inputs().size() - 1);
        return Strides.firstFailure(
                this, work.length(), (from, to) -> run(left, right, work.out(), work.valid(), from, to));
    }
}
