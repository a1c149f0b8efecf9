package dev.sagitta.compute.internal.choose;

import dev.sagitta.compute.internal.cast.Casts;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.run.Bits;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Strides;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// A kernel that takes each row from one of several arguments, once they have their common type.
final class Choice {
    private static final Shape<BlendLoop.Spec, BlendLoop> SCALAR =
            new Shape<>(MethodHandles.lookup(), "ScalarBlend", BlendLoop.class);
    private static final Shape<BlendLoop.Spec, BlendLoop> VECTOR =
            new Shape<>(MethodHandles.lookup(), "VectorBlend", BlendLoop.class);

    private Choice() {}

    @FunctionalInterface
    interface Rule {
        /// For each value, the rows that may take it. The first that may is taken; a row with none is null.
        List<Bitmap> masks(Work work, Bits bits);
    }

    /// The values are the arguments from `first` on.
    static Kernel kernel(List<ElementFunction.Argument> arguments, int first, Rule rule) {
        List<DataType> types = ElementFunction.Argument.types(arguments);
        DataType type = CommonType.of(types.subList(first, types.size()));
        @Nullable Kernel[] conversions = new Kernel[types.size()];
        for (int i = first; i < types.size(); i++) {
            conversions[i] = types.get(i).equals(type) ? null : Casts.kernel(types.get(i), type, true);
        }
        Layout layout = Layout.of(type);
        boolean inLanes = layout.kind() == Layout.Kind.FIXED
                && !(type.storage() instanceof DictionaryType)
                && Integer.bitCount(layout.width()) == 1
                && layout.width() <= Long.BYTES;
        Kernel kernel = inLanes
                ? new Kernel(type, work -> blend(work, first, rule, Lane.signed(layout.width())))
                : Kernel.building(type, work -> build(work, first, rule, type));
        return Arrays.stream(conversions).allMatch(Objects::isNull)
                ? kernel.withOwnNulls()
                : kernel.withOwnNulls().preparedBy(work -> converted(work, first, rule, conversions));
    }

    /// A value that the common type cannot hold fails only in a row that takes it.
    private static Work converted(Work work, int first, Rule rule, @Nullable Kernel[] conversions) {
        List<ArrayData> inputs = new ArrayList<>(work.inputs());
        for (int i = first; i < conversions.length; i++) {
            Kernel conversion = conversions[i];
            if (conversion != null) {
                ArrayData input = work.input(i);
                try {
                    inputs.set(i, conversion.convert(input, input.valid(), work.firstRow(), work.scope()));
                } catch (ValueException _) {
                    Bits bits = new Bits(work.length(), work.scope());
                    List<Bitmap> masks = rule.masks(work, bits);
                    Bitmap taken = masks.stream().limit(i - first).reduce(masks.get(i - first), bits::andNot);
                    Bitmap rows = work.isConstant(i) ? input.valid() : bits.and(taken, input.valid());
                    inputs.set(i, conversion.convert(input, rows, work.firstRow(), work.scope()));
                }
            }
        }
        return work.with(inputs);
    }

    static BlendLoop scalarTwin(BlendLoop.Spec spec) {
        return SCALAR.of(spec);
    }

    /// From the last value to the first, each over those after it.
    private static void blend(Work work, int first, Rule rule, Lane lane) {
        Bits bits = new Bits(work.length(), work.scope());
        List<Bitmap> masks = rule.masks(work, bits);
        int last = work.inputs().size() - 1;
        for (int i = Math.max(first, last - 1), pass = 0; i >= first; i--, pass++) {
            BlendLoop.Spec spec = new BlendLoop.Spec(lane, work.isConstant(i), pass == 0 && work.isConstant(last));
            BlendLoop loop = (Lanes.useMasks(lane) ? VECTOR : SCALAR).of(spec);
            Bitmap mask = masks.get(i - first);
            Buffer ifSet = work.values(i);
            Buffer ifClear = pass == 0 ? work.values(last) : work.out();
            Strides.forEach(loop, work.length(), (from, to) -> loop.run(mask, ifSet, ifClear, work.out(), from, to));
        }
        bits.write(chosen(masks, work, first, bits, bits::valid), work.outValid());
    }

    private static ArrayData build(Work work, int first, Rule rule, DataType type) {
        Bits bits = new Bits(work.length(), work.scope());
        List<Bitmap> masks = rule.masks(work, bits);
        if (type instanceof BooleanType) {
            return bits.booleans(
                    chosen(masks, work, first, bits, bits::values), chosen(masks, work, first, bits, bits::valid));
        }
        return Interleaving.of(type, work.inputs().subList(first, work.inputs().size()), masks, bits);
    }

    /// One bitmap of each value, chosen as the values are.
    private static Bitmap chosen(
            List<Bitmap> masks, Work work, int first, Bits bits, Function<ArrayData, Bitmap> part) {
        Bitmap result = bits.and(masks.getLast(), part.apply(work.inputs().getLast()));
        for (int i = masks.size() - 2; i >= 0; i--) {
            result = bits.choose(masks.get(i), part.apply(work.input(first + i)), result);
        }
        return result;
    }
}
