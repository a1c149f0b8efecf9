package dev.sagitta.compute.internal.nested;

import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.BitWriter;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.FixedSizeListType;
import dev.sagitta.type.ListType;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A part of each list. `stop` is `Long.MAX_VALUE` for the list's end; `fixed` is null to keep the kind of list.
record ListSlice(long start, long stop, long step, @Nullable Boolean fixed) implements ElementFunction {

    static ListSlice of(Options options) {
        long start = options.integer("start", 0, Long.MAX_VALUE);
        return new ListSlice(
                start,
                options.find("stop") == null ? Long.MAX_VALUE : options.integer("stop", start, Long.MAX_VALUE),
                options.integer("step", 1, Long.MAX_VALUE),
                (Boolean) options.find("return_fixed_size_list"));
    }

    @Override
    public Kernel kernel(List<Argument> arguments) {
        DataType given = arguments.getFirst().type();
        Field element = Spans.elementOf(given);
        if (!Objects.requireNonNullElse(fixed, given instanceof FixedSizeListType)) {
            DataType type = given instanceof FixedSizeListType ? new ListType(element, ListType.Kind.LIST) : given;
            return Kernel.building(type, work -> {
                Spans spans = cut(work);
                ArrayData values = Selecting.take(spans.elements(), spans.positions(step, work.scope()), work.scope());
                return spans.lists(type, work.validity(), values, work.scope());
            });
        }
        long size = count(stop == Long.MAX_VALUE && given instanceof FixedSizeListType list ? list.size() : stop);
        if (size > Integer.MAX_VALUE) {
            throw new ArgumentException(
                    "lists of a fixed size need a stop, and hold at most " + Integer.MAX_VALUE + " elements");
        }
        FixedSizeListType type = new FixedSizeListType(element.withNullable(true), (int) size);
        return Kernel.building(type, work -> padded(cut(work), type, work));
    }

    private long count(long size) {
        long kept = Math.max(0, Math.min(size, stop) - start);
        return step == 1 ? kept : Math.ceilDiv(kept, step);
    }

    private Spans cut(Work work) {
        Spans spans = Spans.of(work.input(0), work.scope());
        for (long row = 0; row < work.length(); row++) {
            spans.starts().setLong(row, spans.starts().getLong(row) + start);
            spans.sizes().setLong(row, count(spans.sizes().getLong(row)));
        }
        return spans;
    }

    /// Lists that are too short end with nulls.
    private ArrayData padded(Spans spans, FixedSizeListType type, Work work) {
        long total = work.length() * type.size();
        BitWriter present = new BitWriter(work.scope().allocateBits(total));
        for (long row = 0; row < work.length(); row++) {
            present.repeat(true, spans.sizes().getLong(row));
            present.repeat(false, type.size() - spans.sizes().getLong(row));
            spans.sizes().setLong(row, type.size());
        }
        ArrayData positions = ArrayData.of(
                Types.int64(),
                total,
                present.finish(),
                spans.positions(step, work.scope()).buffer(0));
        return ArrayData.of(
                type,
                work.length(),
                work.validity(),
                List.of(),
                List.of(Selecting.take(spans.elements(), positions, work.scope())));
    }
}
