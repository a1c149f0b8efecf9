package dev.sagitta.array;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.values.JavaValues;
import dev.sagitta.type.TensorAxes;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// One value of a tensor type: elements with a shape, immutable and on the heap.
///
/// ```java
/// Tensor matrix = Tensor.of(new double[] {1, 2, 3, 4, 5, 6}, 2, 3);
/// matrix.get(1, 0);                 // 4.0
/// matrix.permute(1, 0).get(0, 1);   // 4.0 again, from the same values
/// ```
///
/// Tensors are equal when they have the same shape and the same element at each index. The names of dimensions and
/// the order of storage play no part.
public final class Tensor {
    private final List<@Nullable Object> values;
    private final List<Integer> storedShape;
    private final TensorAxes axes;

    Tensor(List<@Nullable Object> values, List<Integer> storedShape, TensorAxes axes) {
        if (axes.size(storedShape) != values.size()) {
            throw new TypeException(values.size() + " values do not make the shape " + storedShape);
        }
        this.values = values;
        this.storedShape = storedShape;
        this.axes = axes;
    }

    /// A copy of a flat `Iterable` or Java array, in which the last index changes fastest.
    public static Tensor of(Object values, int... shape) {
        return new Tensor(
                JavaValues.elements(values),
                IntStream.of(shape).boxed().toList(),
                TensorAxes.of(shape.length, List.of(), List.of()));
    }

    /// The size of each logical dimension.
    public List<Integer> shape() {
        return axes.logical(storedShape);
    }

    /// The name of each logical dimension, or none.
    public List<String> dimensionNames() {
        return axes.logical(axes.names());
    }

    /// For each logical dimension, which stored one it is.
    public List<Integer> permutation() {
        return axes.permutation();
    }

    /// The size of each dimension in the order in which [#values] has them.
    public List<Integer> storedShape() {
        return storedShape;
    }

    /// The elements in stored order, in which the last index of [#storedShape] changes fastest.
    public List<@Nullable Object> values() {
        return values;
    }

    /// The element at a logical index.
    public @Nullable Object get(int... index) {
        boolean inside = index.length == axes.count();
        int position = 0;
        for (int axis = 0; inside && axis < index.length; axis++) {
            int stored = axes.permutation().get(axis);
            inside = index[axis] >= 0 && index[axis] < storedShape.get(stored);
            position += index[axis] * stride(stored);
        }
        if (!inside) {
            throw new ArgumentException("there is no element " + Arrays.toString(index) + " in the shape " + shape());
        }
        return values.get(position);
    }

    /// The same values, in which dimension `i` is this tensor's dimension `order[i]`.
    public Tensor permute(int... order) {
        List<Integer> combined = TensorAxes.of(
                        axes.count(), List.of(), IntStream.of(order).boxed().toList())
                .logical(permutation());
        return new Tensor(values, storedShape, new TensorAxes(axes.names(), combined));
    }

    /// The same values with a name for each logical dimension.
    public Tensor withDimensionNames(String... names) {
        List<String> logical = new TensorAxes(List.of(names), permutation()).names();
        return new Tensor(
                values, storedShape, new TensorAxes(logical.isEmpty() ? logical : axes.stored(logical), permutation()));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Tensor tensor
                && shape().equals(tensor.shape())
                && Objects.equals(comparable(), tensor.comparable());
    }

    @Override
    public int hashCode() {
        return Objects.hash(shape(), comparable());
    }

    /// The logical shape, then the elements in logical order: `2x2 [1, 2, 3, 4]`.
    @Override
    public String toString() {
        return shape().stream().map(String::valueOf).collect(Collectors.joining("x"))
                + (axes.count() == 0 ? "" : " ")
                + inOrderOf(permutation());
    }

    /// An equal tensor whose values are laid out as `target` says.
    Tensor storedAs(TensorAxes target) {
        if (target.count() != axes.count()) {
            throw new ValueException(
                    "a tensor of the shape " + shape() + " does not have " + target.count() + " dimensions");
        }
        List<String> names = target.logical(target.names());
        if (!names.isEmpty() && !axes.names().isEmpty() && !names.equals(dimensionNames())) {
            throw new ValueException("a tensor has the dimensions " + dimensionNames() + ", not " + names);
        }
        return new Tensor(
                target.permutation().equals(permutation()) ? values : inOrderOf(target.stored(permutation())),
                target.stored(shape()),
                target);
    }

    private @Nullable Object comparable() {
        return JavaValues.snapshot(inOrderOf(permutation()));
    }

    /// The elements with these stored dimensions running from the slowest to the fastest.
    private List<@Nullable Object> inOrderOf(List<Integer> order) {
        int[] sizes = order.stream().mapToInt(storedShape::get).toArray();
        int[] strides = order.stream().mapToInt(this::stride).toArray();
        return JavaValues.<@Nullable Object>list(values.size(), flat -> {
            int position = 0;
            for (int axis = sizes.length - 1, rest = (int) flat; axis >= 0; rest /= sizes[axis--]) {
                position += rest % sizes[axis] * strides[axis];
            }
            return values.get(position);
        });
    }

    private int stride(int storedAxis) {
        int stride = 1;
        for (int axis = storedAxis + 1; axis < storedShape.size(); axis++) {
            stride *= storedShape.get(axis);
        }
        return stride;
    }
}
