package dev.sagitta.compute.internal.choose;

import dev.sagitta.compute.internal.compare.Comparison;
import dev.sagitta.compute.internal.compare.FloatTest;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.run.Bits;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.type.DataType;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The least or the greatest of each row's values.
public record RowExtreme(Comparison beats, boolean skipNulls) implements ElementFunction {

    @Override
    public Kernel kernel(List<Argument> arguments) {
        DataType type = CommonType.of(Argument.types(arguments));
        beats.kernel(Collections.nCopies(2, new Argument(type, false)));
        Kernel result = Choice.kernel(arguments.subList(0, Math.min(2, arguments.size())), 0, this::masks);
        for (int count = 3; count <= arguments.size(); count++) {
            Kernel earlier = result;
            Kernel last = Choice.kernel(
                    List.of(new Argument(earlier.resultType(), false), arguments.get(count - 1)), 0, this::masks);
            result = Kernel.building(last.resultType(), work -> {
                        List<ArrayData> others =
                                work.inputs().subList(0, work.inputs().size() - 1);
                        ArrayData best = earlier.apply(others, work.length(), work.firstRow(), work.scope());
                        return last.apply(
                                List.of(best, work.inputs().getLast()), work.length(), work.firstRow(), work.scope());
                    })
                    .withOwnNulls();
        }
        return result;
    }

    @Override
    public @Nullable DataType literalType(Object literal, DataType beside) {
        return beats.literalType(literal, beside);
    }

    /// For one value or two. The first stays unless the second beats it, or it is null or NaN.
    private List<Bitmap> masks(Work work, Bits bits) {
        if (work.inputs().size() == 1) {
            return List.of(Bitmap.ALL_SET);
        }
        ArrayData first = work.input(0);
        ArrayData second = work.input(1);
        Bitmap both = bits.and(bits.valid(first), bits.valid(second));
        Bitmap beaten = bits.or(
                beats.rows(second, first, both, work.length(), work.scope()), FloatTest.IS_NAN.rows(first, bits));
        return skipNulls
                ? List.of(bits.andNot(bits.valid(first), bits.and(both, beaten)), Bitmap.ALL_SET)
                : List.of(bits.andNot(both, beaten), both);
    }
}
