package dev.sagitta.core.internal.values;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import dev.sagitta.array.Interval;
import dev.sagitta.array.Tensor;
import dev.sagitta.core.TypeException;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.TimeUnit;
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
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/// The type that suits a single Java value.
public final class JavaTypes {
    private JavaTypes() {}

    public static DataType of(Object value) {
        DataType type = find(value);
        if (type == null) {
            throw new TypeException("no type follows from a " + value.getClass().getSimpleName() + "; name one");
        }
        return type;
    }

    public static @Nullable DataType find(Object value) {
        return switch (value) {
            case Boolean _ -> Types.bool();
            case Byte _ -> Types.int8();
            case Short _ -> Types.int16();
            case Integer _ -> Types.int32();
            case Long _ -> Types.int64();
            case Float _ -> Types.float32();
            case Double _ -> Types.float64();
            case BigInteger whole -> decimal(new BigDecimal(whole));
            case BigDecimal decimal -> decimal(decimal);
            case CharSequence _, Character _, Enum<?> _ -> Types.string();
            case byte[] _ -> Types.binary();
            case LocalDate _ -> Types.date32();
            case LocalTime time -> Types.time(unitFor(time.get(NANO_OF_SECOND)));
            case Duration duration -> Types.duration(unitFor(duration.toNanosPart()));
            case LocalDateTime time -> Types.timestamp(unitFor(time.get(NANO_OF_SECOND)));
            case Instant time -> Types.timestamp(unitFor(time.get(NANO_OF_SECOND)), "UTC");
            case ZonedDateTime time -> Types.timestamp(unitFor(time.get(NANO_OF_SECOND)), zoneName(time.getZone()));
            case OffsetDateTime time -> Types.timestamp(unitFor(time.get(NANO_OF_SECOND)), zoneName(time.getOffset()));
            case Interval _, Period _ -> Types.interval(IntervalType.Unit.MONTH_DAY_NANO);
            case UUID _ -> Types.uuid();
            case Tensor tensor -> tensor(tensor);
            default -> null;
        };
    }

    /// Microseconds reach further than nanoseconds, so they serve unless digits would be lost.
    private static TimeUnit unitFor(int nanos) {
        return nanos % TimeUnit.MICROSECOND.nanos() == 0 ? TimeUnit.MICROSECOND : TimeUnit.NANOSECOND;
    }

    private static String zoneName(ZoneId zone) {
        return zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
    }

    private static @Nullable DataType tensor(Tensor value) {
        DataType element = value.values().stream()
                .filter(Objects::nonNull)
                .findFirst()
                .map(JavaTypes::find)
                .orElse(null);
        return element == null
                ? null
                : Types.fixedShapeTensor(element, value.shape(), value.dimensionNames(), List.of());
    }

    private static DecimalType decimal(BigDecimal value) {
        return Types.decimal(value.precision(), value.scale());
    }
}
