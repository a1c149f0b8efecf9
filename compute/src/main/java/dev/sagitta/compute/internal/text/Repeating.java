package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.Option;
import dev.sagitta.compute.internal.aggregate.Extremes;
import dev.sagitta.compute.internal.elementwise.Driver;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.function.Call;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Registry;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.text.scan.Room;
import dev.sagitta.compute.internal.text.scan.Strings;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.function.LongToDoubleFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// Writes each value as many times as an integer says.
enum Repeating implements ElementFunction {
    VALUES,
    /// Gives only the bytes that each would take, as doubles.
    SIZES;

    private static final String ACCEPTED = "strings or binaries, and integers";

    private static final int FEW_TIMES = 16;

    static Definition definition() {
        return Growth.checked(
                Definition.element("binary_repeat", "The value, `num_repeats` times over.", VALUES)
                        .takes(ACCEPTED, "strings", "num_repeats"),
                Repeating::leastBytes);
    }

    @Override
    public Kernel kernel(List<Argument> arguments) {
        DataType type = arguments.getFirst().type();
        if (!Accepted.BOTH.includes(type) || !(arguments.getLast().type() instanceof IntType counts)) {
            throw Failures.wrongTypes(Argument.types(arguments), ACCEPTED);
        }
        if (this == SIZES) {
            return new Kernel(Types.float64(), work -> {
                Strings text = Strings.of(work.input(0), work.scope());
                LongToDoubleFunction sizes = sizes(work, text, Lane.of(counts));
                for (long row = 0; row < work.length(); row++) {
                    work.out().setLong(row, Double.doubleToRawLongBits(sizes.applyAsDouble(row)));
                }
            });
        }
        DataType result = Kernels.varying(type);
        return Kernel.building(result, work -> {
            try (Scope scratch = Scope.open()) {
                Strings text = Strings.of(work.input(0), scratch);
                StringsWriter out = new StringsWriter(result, work.length(), scratch);
                return out.writeRows(work, () -> repeat(work, text, Lane.of(counts), out), work::validity);
            }
        });
    }

    @Override
    public DataType typeBeside(int index, List<@Nullable DataType> types) {
        return index == 0 ? Types.string() : Types.int64();
    }

    @Override
    public @Nullable DataType literalType(Object literal, DataType beside) {
        return null;
    }

    /// A few repeats are not worth measuring.
    private static boolean areFew(Chunks counts) {
        return counts.type() instanceof IntType type
                && type.signed()
                && Extremes.keys(counts).greatest() <= FEW_TIMES;
    }

    private static double leastBytes(Call call) {
        if (areFew(call.column(1))) {
            return 0;
        }
        try (Scope scratch = Scope.open()) {
            Chunks sizes = Driver.run(SIZES, call.arguments(), scratch);
            Chunks total = Registry.find("sum").run(List.of(sizes, Option.of("min_count", 0)), scratch);
            return Failures.valueAt(total.get(0), 0).asDouble();
        }
    }

    private static LongToDoubleFunction sizes(Work work, Strings text, Lane lane) {
        Buffer counts = work.values(1);
        long lastCount = work.input(1).length() - 1;
        return row -> {
            long own = Math.min(row, text.rows() - 1);
            return (double) ((text.start(own + 1) - text.start(own))
                            * work.valid().bit(row))
                    * (double) Math.max(0, lane.read(counts, Math.min(row, lastCount)));
        };
    }

    private static void repeat(Work work, Strings text, Lane lane, StringsWriter out) {
        Buffer counts = work.values(1);
        double least = areFew(Chunks.of(work.input(1)))
                ? 0
                : LongStream.range(0, work.length())
                        .mapToDouble(sizes(work, text, lane))
                        .sum();
        if (work.isConstant(1) && lane.read(counts, 0) >= 0) {
            long times = lane.read(counts, 0);
            out.expect((long) ((double) times * text.size()), least);
            out.edit(text, work.valid(), (bytes, start, end, room, at) -> repeat(bytes, start, end, times, room, at));
            return;
        }
        long lastCount = work.input(1).length() - 1;
        out.expect(2 * text.size(), least);
        out.write(work.length(), work.valid(), (row, room, at) -> {
            long times = lane.read(counts, Math.min(row, lastCount));
            if (times < 0) {
                throw new ValueException(
                        "a value cannot be repeated " + work.valueAt(1, row).value() + " times");
            }
            long own = Math.min(row, text.rows() - 1);
            return repeat(text.bytes(), text.start(own), text.start(own + 1), times, room, at);
        });
    }

    private static long repeat(Buffer bytes, long start, long end, long times, Room out, long position) {
        if (times > FEW_TIMES) {
            return out.again(position, out.copy(position, bytes, start, end), times);
        }
        long at = position;
        for (long left = times; left > 0; left--) {
            at = out.copy(at, bytes, start, end);
        }
        return at;
    }
}
