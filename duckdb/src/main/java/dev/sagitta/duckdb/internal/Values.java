package dev.sagitta.duckdb.internal;

import dev.sagitta.adbc.internal.Foreign;
import dev.sagitta.adbc.internal.Resources;
import dev.sagitta.array.Scalar;
import dev.sagitta.core.TypeException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.Collection;
import java.util.UUID;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// Makes DuckDB's values from Java's, for parameters. Most are cast from their exact text, which is never SQL.
record Values(Api api, long factory, Resources resources) {
    private static final int NANOS_PER_MICRO = 1000;

    long array(Collection<? extends @Nullable Object> values) {
        long[] handles = new long[values.size()];
        int next = 0;
        for (Object value : values) {
            handles[next++] = of(value);
        }
        return Foreign.words(resources.arena(), handles);
    }

    private long of(@Nullable Object value) {
        return switch (value) {
            case null -> create("null", type("\"null\""));
            case Scalar scalar -> of(scalar.value());
            case CharSequence _, Character _ -> text(value.toString());
            case Enum<?> constant -> text(constant.name());
            case byte[] bytes -> create("blob", Api.bytes(resources.arena(), bytes));
            case Collection<?> items ->
                create("list", items.isEmpty() ? type("\"null\"") : 0, array(items), items.size());
            case Boolean _ -> cast(value, "boolean");
            case Byte _, Short _, Integer _ -> cast(value, "integer");
            case Long _ -> cast(value, "bigint");
            case BigInteger _ -> cast(value, "hugeint");
            case Float _ -> cast(value, "float");
            case Double _ -> cast(value, "double");
            case BigDecimal number -> decimal(number);
            case UUID _ -> cast(value, "uuid");
            case LocalDate _ -> cast(value, "date");
            case LocalTime time -> cast(DateTimeFormatter.ISO_LOCAL_TIME.format(time), timed("time", time));
            case LocalDateTime time ->
                cast(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time), timed("timestamp", time));
            case Instant time -> cast(time, timed("timestamptz", time));
            case OffsetDateTime time -> of(time.toInstant());
            case ZonedDateTime time -> of(time.toInstant());
            case Period span ->
                cast(span.toTotalMonths() + " months " + span.get(ChronoUnit.DAYS) + " days", "interval");
            case Duration span
            when span.toNanosPart() % NANOS_PER_MICRO == 0 ->
                cast(span.dividedBy(ChronoUnit.MICROS.getDuration()) + " microseconds", "interval");
            default ->
                throw new TypeException(
                        "DuckDB has no type for this " + value.getClass().getSimpleName() + " as a parameter");
        };
    }

    private long decimal(BigDecimal number) {
        int scale = Math.max(number.scale(), 0);
        long digits = Math.max((long) number.precision() - number.scale(), 0) + scale;
        if (digits > Conversions.MOST_DIGITS) {
            throw new TypeException("DuckDB has no type for a decimal of " + digits + " digits as a parameter");
        }
        // DuckDB reads the 1 of 1E-7 as a digit before the point, for which the type has no room.
        return cast(number.toPlainString(), "decimal(" + digits + ", " + scale + ")");
    }

    private static String timed(String type, TemporalAccessor time) {
        return time.get(ChronoField.NANO_OF_SECOND) % NANOS_PER_MICRO == 0 ? type : type + "_ns";
    }

    private long cast(Object value, String type) {
        return api.own(resources, "value", "value_cast", factory, text(value.toString()), type(type));
    }

    private long text(String text) {
        return create("varchar", Api.strings(resources.arena(), text));
    }

    long type(String name) {
        return api.own(
                resources,
                "logical_type",
                "factory_create_type_from_text",
                factory,
                Api.strings(resources.arena(), name));
    }

    private long create(String kind, long... arguments) {
        long[] all = LongStream.concat(LongStream.of(factory), LongStream.of(arguments))
                .toArray();
        return api.own(resources, "value", "value_create_" + kind, all);
    }
}
