package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.text.scan.Strings;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DataType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Writes each value as many times as an integer says.
final class Repeating implements ElementFunction {
    private static final String ACCEPTED = "strings or binaries, and integers";

    static Definition definition() {
        return Definition.element("binary_repeat", "The value, `num_repeats` times over.", new Repeating())
                .takes(ACCEPTED, "strings", "num_repeats");
    }

    @Override
    public Kernel kernel(List<Argument> arguments) {
        DataType type = arguments.getFirst().type();
        if (!Accepted.BOTH.includes(type) || !(arguments.getLast().type() instanceof IntType counts)) {
            throw Failures.wrongTypes(Argument.types(arguments), ACCEPTED);
        }
        return Kernels.writing(Kernels.varying(type), (work, text, out, _) -> repeat(work, text, Lane.of(counts), out));
    }

    @Override
    public DataType typeBeside(int index, List<@Nullable DataType> types) {
        return index == 0 ? Types.string() : Types.int64();
    }

    @Override
    public @Nullable DataType literalType(Object literal, DataType beside) {
        return null;
    }

    private static void repeat(Work work, Strings text, Lane lane, StringsWriter out) {
        Buffer counts = work.values(1);
        long lastCount = work.input(1).length() - 1;
        for (long row = 0; row < work.length(); row++) {
            long times = work.valid().get(row) ? lane.read(counts, Math.min(row, lastCount)) : 0;
            if (times < 0) {
                throw new ValueException(
                        "a value cannot be repeated " + work.valueAt(1, row).value() + " times");
            }
            long start = text.start(Math.min(row, text.rows() - 1));
            long end = text.start(Math.min(row + 1, text.rows()));
            if (times > 0) {
                out.append(text.bytes(), start, end);
                out.repeat(end - start, times);
            }
            out.endValue();
        }
    }
}
