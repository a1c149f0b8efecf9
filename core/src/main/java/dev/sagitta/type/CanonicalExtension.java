package dev.sagitta.type;

import dev.sagitta.core.TypeException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What one of Arrow's canonical extension types means. [Types] makes these types, and [ExtensionType#canonical]
/// takes them apart:
///
/// ```java
/// if (type.canonical() instanceof CanonicalExtension.Opaque(String name, String vendor)) { ... }
/// ```
public sealed interface CanonicalExtension {
    String UUID = "arrow.uuid";
    String JSON = "arrow.json";
    String BOOL8 = "arrow.bool8";
    String OPAQUE = "arrow.opaque";
    String FIXED_SHAPE_TENSOR = "arrow.fixed_shape_tensor";
    String VARIABLE_SHAPE_TENSOR = "arrow.variable_shape_tensor";
    String TIMESTAMP_WITH_OFFSET = "arrow.timestamp_with_offset";

    /// UUIDs of any version, in 16 bytes.
    record Uuid() implements CanonicalExtension {}

    /// JSON documents, as text.
    record Json() implements CanonicalExtension {}

    /// Booleans of one byte each.
    record Bool8() implements CanonicalExtension {}

    /// Values of another system's type, for which Arrow has none.
    record Opaque(String typeName, String vendorName) implements CanonicalExtension {}

    /// Instants, each with its own offset from UTC.
    record TimestampWithOffset(TimeUnit unit) implements CanonicalExtension {}

    /// Tensors of one shape. `shape` is in stored order.
    record FixedShapeTensor(List<Integer> shape, TensorAxes axes) implements CanonicalExtension {
        public FixedShapeTensor {
            axes.size(shape);
            shape = List.copyOf(shape);
        }
    }

    /// Tensors with one number of dimensions.
    ///
    /// @param uniformShape in stored order, the size of each dimension that all the tensors agree on, or else null
    record VariableShapeTensor(List<@Nullable Integer> uniformShape, TensorAxes axes) implements CanonicalExtension {
        public VariableShapeTensor {
            uniformShape = Collections.unmodifiableList(new ArrayList<@Nullable Integer>(uniformShape));
            if (uniformShape.size() != axes.count()
                    || uniformShape.stream().anyMatch(size -> size != null && size < 0)) {
                throw new TypeException(uniformShape + " is not a uniform shape of " + axes.count() + " dimensions");
            }
        }
    }
}
