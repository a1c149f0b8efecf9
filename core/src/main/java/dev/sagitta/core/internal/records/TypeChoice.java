package dev.sagitta.core.internal.records;

import static dev.sagitta.type.TimeUnit.MICROSECOND;
import static dev.sagitta.type.TimeUnit.NANOSECOND;
import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import dev.sagitta.array.Interval;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.records.JavaType.Component;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.Field;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.ListType;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StructType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Chooses the Arrow type of a Java type. For decimals and times it looks at the values, so that all of them fit.
public final class TypeChoice {
    private static final int USUAL_PRECISION = DecimalType.maxPrecision(128);
    private static final int GREATEST_PRECISION = DecimalType.maxPrecision(256);
    private static final Map<Class<?>, DataType> USUAL = Map.ofEntries(
            entry(Boolean.class, Types.bool()),
            entry(Byte.class, Types.int8()),
            entry(Short.class, Types.int16()),
            entry(Integer.class, Types.int32()),
            entry(Long.class, Types.int64()),
            entry(Float.class, Types.float32()),
            entry(Double.class, Types.float64()),
            entry(BigInteger.class, Types.decimal(USUAL_PRECISION, 0)),
            entry(BigDecimal.class, Types.decimal(USUAL_PRECISION, 18)),
            entry(Character.class, Types.string()),
            entry(String.class, Types.string()),
            entry(byte[].class, Types.binary()),
            entry(UUID.class, Types.uuid()),
            entry(LocalDate.class, Types.date32()),
            entry(LocalTime.class, Types.time(NANOSECOND)),
            entry(LocalDateTime.class, Types.timestamp(MICROSECOND)),
            entry(Instant.class, Types.timestamp(MICROSECOND, "UTC")),
            entry(OffsetDateTime.class, Types.timestamp(MICROSECOND, "UTC")),
            entry(ZonedDateTime.class, Types.timestamp(MICROSECOND, "UTC")),
            entry(Duration.class, Types.duration(MICROSECOND)),
            entry(Period.class, Types.interval(IntervalType.Unit.MONTH_DAY_NANO)),
            entry(Interval.class, Types.interval(IntervalType.Unit.MONTH_DAY_NANO)));

    private final JavaType java;
    private final List<TypeChoice> parts;
    private final boolean dependsOnValues;
    private boolean seenAny;
    private long wholeDigits;
    private long scale;
    private boolean needsNanos;
    private @Nullable ZoneId zone;
    private @Nullable ZoneId otherZone;

    private TypeChoice(JavaType java) {
        this.java = java;
        this.parts = partsOf(java).stream().map(TypeChoice::new).toList();
        DataType usual = java instanceof JavaType.Leaf leaf ? usual(leaf) : null;
        this.dependsOnValues = usual instanceof DecimalType
                || usual instanceof TimestampType
                || usual instanceof DurationType
                || parts.stream().anyMatch(part -> part.dependsOnValues);
    }

    public static Schema schema(JavaType.Struct record, Iterable<?> records) {
        TypeChoice choice = new TypeChoice(record);
        if (choice.dependsOnValues) {
            records.forEach(choice::see);
        }
        return Schema.of(choice.type().children());
    }

    public static boolean dependsOnValues(JavaType.Struct record) {
        return new TypeChoice(record).dependsOnValues;
    }

    /// The type where no values say otherwise, or null for a class that is not one value.
    static @Nullable DataType usual(JavaType.Leaf leaf) {
        return leaf.type().isEnum() ? Types.string() : USUAL.get(leaf.boxed());
    }

    private static List<JavaType> partsOf(JavaType java) {
        return switch (java) {
            case JavaType.Leaf _ -> List.of();
            case JavaType.Maybe maybe -> List.of(maybe.value());
            case JavaType.Sequence sequence -> List.of(sequence.element());
            case JavaType.Mapping map -> List.of(map.key(), map.value());
            case JavaType.Struct record ->
                record.components().stream().map(Component::type).toList();
        };
    }

    private void see(@Nullable Object value) {
        if (value == null || !dependsOnValues) {
            return;
        }
        switch (java) {
            case JavaType.Leaf _ -> seeLeaf(value);
            case JavaType.Maybe _ -> parts.getFirst().see(JavaType.Maybe.unwrap(value));
            case JavaType.Sequence _ -> JavaType.Sequence.elements(value).forEach(parts.getFirst()::see);
            case JavaType.Mapping _ -> {
                ((Map<?, ?>) value).keySet().forEach(parts.getFirst()::see);
                ((Map<?, ?>) value).values().forEach(parts.getLast()::see);
            }
            case JavaType.Struct record -> {
                for (int i = 0; i < parts.size(); i++) {
                    if (parts.get(i).dependsOnValues) {
                        parts.get(i).see(record.components().get(i).get(value));
                    }
                }
            }
        }
    }

    private void seeLeaf(Object value) {
        seenAny = true;
        if (value instanceof Number number) {
            BigDecimal decimal = number instanceof BigInteger whole ? new BigDecimal(whole) : (BigDecimal) number;
            wholeDigits = Math.max(wholeDigits, (long) decimal.precision() - decimal.scale());
            scale = Math.max(scale, decimal.scale());
            return;
        }
        int nanos = value instanceof Temporal time
                ? time.get(ChronoField.NANO_OF_SECOND)
                : ((Duration) value).toNanosPart();
        needsNanos |= nanos % 1000 != 0;
        if (value instanceof ZonedDateTime || value instanceof OffsetDateTime) {
            ZoneId its = ZoneId.from((Temporal) value);
            zone = zone == null ? its : zone;
            otherZone = its.equals(zone) ? otherZone : its;
        }
    }

    private DataType type() {
        return switch (java) {
            case JavaType.Leaf leaf -> seenAny ? fitted(requireNonNull(usual(leaf))) : requireNonNull(usual(leaf));
            case JavaType.Maybe _ -> parts.getFirst().type();
            case JavaType.Sequence _ -> new ListType(parts.getFirst().field("item"), ListType.Kind.LIST);
            case JavaType.Mapping _ ->
                Types.map(parts.getFirst().type(), parts.getLast().type());
            case JavaType.Struct record ->
                new StructType(IntStream.range(0, parts.size())
                        .mapToObj(i ->
                                parts.get(i).field(record.components().get(i).name()))
                        .toList());
        };
    }

    private Field field(String name) {
        try {
            return Field.of(name, type()).withNullable(!java.type().isPrimitive());
        } catch (SagittaException e) {
            throw e.at("field \"" + name + "\"");
        }
    }

    private DataType fitted(DataType usual) {
        if (usual instanceof DecimalType) {
            // Where there are too many digits, the builder names the first value that would lose one.
            return Types.decimal(
                    wholeDigits + scale <= USUAL_PRECISION ? USUAL_PRECISION : GREATEST_PRECISION,
                    Math.clamp(GREATEST_PRECISION - wholeDigits, 0, (int) scale));
        }
        // Microseconds reach 292,000 years from 1970, and nanoseconds only 292.
        TimeUnit unit = needsNanos ? NANOSECOND : MICROSECOND;
        if (!(usual instanceof TimestampType timestamp)) {
            return Types.duration(unit);
        }
        if (otherZone != null && java.type() == ZonedDateTime.class) {
            throw new ValueException("a column has one time zone, but the values have " + zone + " and " + otherZone
                    + "; use OffsetDateTime or Instant, or choose the zone with RecordMapper.withSchema");
        }
        return otherZone != null
                ? Types.timestampWithOffset(unit)
                : new TimestampType(
                        unit, zone == null || zone.equals(ZoneOffset.UTC) ? timestamp.zone() : zone.getId());
    }
}
