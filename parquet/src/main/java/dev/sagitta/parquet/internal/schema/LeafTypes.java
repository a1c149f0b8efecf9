package dev.sagitta.parquet.internal.schema;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.parquet.internal.format.Annotation;
import dev.sagitta.parquet.internal.format.Element;
import dev.sagitta.parquet.internal.format.Physical;
import dev.sagitta.type.DataType;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.Types;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/// The Arrow type of a stored column.
final class LeafTypes {
    private static final int TIME_BYTES = 12;

    private LeafTypes() {}

    /// An annotation that is unknown, or does not suit the stored form, leaves the values as they are stored.
    ///
    /// @param wideUnit the unit for timestamps of 96 bits
    static DataType of(Element element, TimeUnit wideUnit, Metadata file) {
        Annotation annotation = element.annotation();
        Physical physical = requireNonNull(element.physical());
        boolean bytes = physical == Physical.BYTE_ARRAY;
        int length = physical == Physical.FIXED_LEN_BYTE_ARRAY ? element.length() : -1;
        return switch (annotation.kind()) {
            case NULL -> Types.nulls();
            case DECIMAL -> decimal(annotation, physical);
            case Annotation.Kind _ when physical == Physical.INT96 -> Types.timestamp(wideUnit);
            case Annotation.Kind kind
            when bytes ->
                switch (kind) {
                    case STRING, ENUM -> Types.string();
                    case JSON -> Types.json();
                    case GEOMETRY, GEOGRAPHY -> Spatial.type(annotation, file);
                    default -> Types.binary();
                };
            case Annotation.Kind kind ->
                Objects.requireNonNullElse(fixed(kind, annotation, physical, length), unannotated(element));
        };
    }

    static DataType unannotated(Element element) {
        return switch (requireNonNull(element.physical())) {
            case BOOLEAN -> Types.bool();
            case INT32 -> Types.int32();
            case INT64 -> Types.int64();
            case INT96 -> Types.timestamp(TimeUnit.NANOSECOND);
            case FLOAT -> Types.float32();
            case DOUBLE -> Types.float64();
            case BYTE_ARRAY -> Types.binary();
            case FIXED_LEN_BYTE_ARRAY -> Types.fixedSizeBinary(element.length());
        };
    }

    private static @Nullable DataType fixed(
            Annotation.Kind kind, Annotation annotation, Physical physical, int length) {
        int bits = physical == Physical.INT32 ? Integer.SIZE : physical == Physical.INT64 ? Long.SIZE : 0;
        return switch (kind) {
            case INTEGER -> bits == Math.max(Integer.SIZE, annotation.integer().bits()) ? annotation.integer() : null;
            case DATE -> bits == Integer.SIZE ? Types.date32() : null;
            case TIME -> bits == Types.time(annotation.unit()).bits() ? Types.time(annotation.unit()) : null;
            case TIMESTAMP ->
                bits == Long.SIZE || length == TIME_BYTES
                        ? new TimestampType(annotation.unit(), annotation.isUtc() ? "UTC" : null)
                        : null;
            case INTERVAL -> length == TIME_BYTES ? Types.interval(IntervalType.Unit.MONTH_DAY_NANO) : null;
            case UUID -> length == 2 * Long.BYTES ? Types.uuid() : null;
            case FLOAT16 -> length == Short.BYTES ? Types.float16() : null;
            default -> null;
        };
    }

    private static DataType decimal(Annotation annotation, Physical physical) {
        if (!Set.of(Physical.INT32, Physical.INT64, Physical.BYTE_ARRAY, Physical.FIXED_LEN_BYTE_ARRAY)
                .contains(physical)) {
            throw new InvalidDataException("a decimal cannot be stored as " + physical);
        }
        return Types.decimal(annotation.precision(), annotation.scale());
    }
}
