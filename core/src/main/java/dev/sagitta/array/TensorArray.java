package dev.sagitta.array;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.CanonicalExtension.FixedShapeTensor;
import dev.sagitta.type.CanonicalExtension.VariableShapeTensor;
import dev.sagitta.type.TensorAxes;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/// An array of `arrow.fixed_shape_tensor` or `arrow.variable_shape_tensor`.
public final class TensorArray extends CanonicalArray<TensorArray, Tensor> {
    private final ListArray elements;
    private final TensorAxes axes;
    private final LongFunction<List<Integer>> storedShapes;

    TensorArray(ArrayData data, Tenure tenure, FixedShapeTensor meaning) {
        super(data, tenure);
        elements = (ListArray) lend(data.withType(data.type().storage()));
        axes = meaning.axes();
        storedShapes = _ -> meaning.shape();
    }

    TensorArray(ArrayData data, Tenure tenure, VariableShapeTensor meaning) {
        super(data, tenure);
        elements = (ListArray) lend(data.field(0));
        axes = meaning.axes();
        Array shapes = lend(data.field(1));
        storedShapes = row -> sizes(shapes.getObject(row));
    }

    static List<?> toStorage(Tensor value, FixedShapeTensor meaning) {
        Tensor stored = value.storedAs(meaning.axes());
        requireShape(stored, meaning.shape());
        return stored.values();
    }

    static List<?> toStorage(Tensor value, VariableShapeTensor meaning) {
        Tensor stored = value.storedAs(meaning.axes());
        requireShape(stored, meaning.uniformShape());
        return List.of(stored.values(), stored.storedShape());
    }

    /// The row's elements in stored order, lent and not copied; or null.
    public @Nullable Array values(long row) {
        return isNull(row) ? null : elements.get(row);
    }

    @Override
    Tensor read(ArrayData data, long row) {
        try {
            List<@Nullable Object> values = elements.getObject(row);
            if (values == null) {
                throw new TypeException("its data is null");
            }
            return new Tensor(values, storedShapes.apply(row), axes);
        } catch (TypeException e) {
            throw new InvalidDataException("a tensor is malformed: " + e.getMessage()).at("row " + row);
        }
    }

    private static List<Integer> sizes(@Nullable Object shape) {
        if (!(shape instanceof List<?> sizes) || sizes.contains(null)) {
            throw new TypeException("its shape is " + shape);
        }
        return sizes.stream().map(Integer.class::cast).toList();
    }

    private static void requireShape(Tensor tensor, List<? extends @Nullable Integer> expected) {
        for (int axis = 0; axis < expected.size(); axis++) {
            if (expected.get(axis) != null && !tensor.storedShape().get(axis).equals(expected.get(axis))) {
                throw new ValueException(
                        "a tensor stored as " + tensor.storedShape() + " does not fit the shape " + expected);
            }
        }
    }
}
