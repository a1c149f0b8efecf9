package dev.sagitta.type;

import dev.sagitta.core.TypeException;
import java.util.List;
import java.util.stream.IntStream;

/// The dimensions of a tensor, apart from their sizes.
///
/// @param names a name for each dimension in stored order, or none
/// @param permutation for each logical dimension, which stored one it is
public record TensorAxes(List<String> names, List<Integer> permutation) {
    /// The most dimensions that a tensor may have.
    public static final int MAX_DIMENSIONS = 64;

    public TensorAxes {
        names = List.copyOf(names);
        permutation = List.copyOf(permutation);
        if (!permutation.stream().sorted().toList().equals(inOrder(permutation.size()))) {
            throw new TypeException(permutation + " is not a permutation of the dimensions");
        }
        if (!names.isEmpty() && names.size() != permutation.size()) {
            throw new TypeException(names.size() + " names do not suit " + permutation.size() + " dimensions");
        }
    }

    /// So many dimensions. Empty `names` means none, and an empty `permutation` the stored order.
    public static TensorAxes of(int count, List<String> names, List<Integer> permutation) {
        if (!permutation.isEmpty() && permutation.size() != count) {
            throw new TypeException(permutation + " is not a permutation of " + count + " dimensions");
        }
        return new TensorAxes(names, permutation.isEmpty() ? inOrder(count) : permutation);
    }

    public int count() {
        return permutation.size();
    }

    public boolean isPermuted() {
        return !permutation.equals(inOrder(count()));
    }

    /// Something known of each stored dimension, in logical order.
    public <T> List<T> logical(List<T> stored) {
        return stored.isEmpty() ? stored : permutation.stream().map(stored::get).toList();
    }

    /// Something known of each logical dimension, in stored order.
    public <T> List<T> stored(List<T> logical) {
        return inOrder(count()).stream()
                .map(permutation::indexOf)
                .map(logical::get)
                .toList();
    }

    /// The number of elements in a tensor of this shape.
    public int size(List<Integer> shape) {
        if (shape.size() != count() || shape.stream().anyMatch(size -> size < 0)) {
            throw new TypeException(shape + " is not a shape of " + count() + " dimensions");
        }
        try {
            return shape.contains(0) ? 0 : shape.stream().reduce(1, Math::multiplyExact);
        } catch (ArithmeticException _) {
            throw new TypeException("the shape " + shape + " has more than " + Integer.MAX_VALUE + " elements");
        }
    }

    private static List<Integer> inOrder(int count) {
        if (count < 0 || count > MAX_DIMENSIONS) {
            throw new TypeException("a tensor has 0 to " + MAX_DIMENSIONS + " dimensions, not " + count);
        }
        return IntStream.range(0, count).boxed().toList();
    }
}
