package dev.sagitta.parquet.internal.schema;

import static java.util.Objects.requireNonNull;

import dev.sagitta.parquet.internal.format.Annotation;
import dev.sagitta.parquet.internal.format.Element;
import dev.sagitta.parquet.internal.format.Physical;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.util.List;

/// One stored column.
///
/// @param index its place among the chunks of a row group
/// @param stored the Arrow type that its annotation gives
/// @param repetition its greatest repetition level, as `definition` is its greatest definition level
public record Leaf(int index, List<String> path, Element element, DataType stored, int repetition, int definition) {
    /// What [#width] gives for byte arrays.
    public static final int VARYING = -1;

    public Physical physical() {
        return requireNonNull(element.physical());
    }

    /// The bytes of a decoded value, in which a boolean takes one.
    public int width() {
        return switch (physical()) {
            case BOOLEAN -> 1;
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> Long.BYTES + Integer.BYTES;
            case BYTE_ARRAY -> VARYING;
            case FIXED_LEN_BYTE_ARRAY -> element.length();
        };
    }

    /// The type of decoded values before they get their meaning.
    public DataType raw() {
        return width() == VARYING ? Types.binary() : Types.fixedSizeBinary(width());
    }

    /// Whether the format says how its values are ordered, and the order is that of the stored type.
    public boolean isOrdered() {
        return switch (element.annotation().kind()) {
            case NONE -> physical() != Physical.INT96;
            case BSON -> true;
            case GEOMETRY, GEOGRAPHY, INTERVAL, NULL -> false;
            default ->
                !stored.equals(LeafTypes.unannotated(element))
                        || element.annotation().kind() == Annotation.Kind.INTEGER;
        };
    }

    public String name() {
        return String.join(".", path);
    }

    /// As a failure names it.
    public String place() {
        return "column \"" + name() + "\"";
    }
}
