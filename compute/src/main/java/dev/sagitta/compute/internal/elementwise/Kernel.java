package dev.sagitta.compute.internal.elementwise;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Computes one piece of a result of fixed width or of bits. The [Driver] does everything else.
public record Kernel(DataType resultType, Consumer<Work> loop) {

    /// This kernel, on arguments that go through conversions first: a piece at a time, so that they stay in cache.
    ///
    /// @param conversions one for each argument, or null where it is already right
    public Kernel after(@Nullable Kernel... conversions) {
        if (Arrays.stream(conversions).allMatch(Objects::isNull)) {
            return this;
        }
        return new Kernel(resultType, work -> {
            try (Scope scratch = Scope.open()) {
                List<ArrayData> converted = new ArrayList<>(work.inputs());
                for (int i = 0; i < conversions.length; i++) {
                    Kernel conversion = conversions[i];
                    if (conversion != null) {
                        ArrayData input = work.input(i);
                        Bitmap valid = input.length() == work.length() ? work.valid() : Bitmap.ALL_SET;
                        converted.set(i, conversion.convert(input, valid, work.firstRow(), scratch));
                    }
                }
                loop.accept(new Work(converted, work.length(), work.valid(), work.out(), work.firstRow()));
            }
        });
    }

    /// The values, without validity, of a kernel with one argument and a result of fixed width.
    public ArrayData convert(ArrayData input, Bitmap valid, long firstRow, Scope scope) {
        Buffer out = scope.allocate(input.length(), Layout.of(resultType).width());
        loop.accept(new Work(List.of(input), input.length(), valid, out, firstRow));
        return ArrayData.of(resultType, input.length(), null, out);
    }
}
