package dev.sagitta.parquet.internal.format;

import dev.sagitta.parquet.internal.thrift.Struct;
import dev.sagitta.type.IntType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A logical type: what a column's or group's stored form means.
///
/// @param details its parameters
public record Annotation(Kind kind, Struct details) {
    public static final Annotation NONE = of(Kind.NONE);

    private static final List<TimeUnit> UNITS =
            List.of(TimeUnit.MILLISECOND, TimeUnit.MICROSECOND, TimeUnit.NANOSECOND);

    /// What each of the older "converted types" means, by its number.
    private static final List<Annotation> CONVERTED = List.of(
            of(Kind.STRING),
            of(Kind.MAP),
            of(Kind.MAP),
            of(Kind.LIST),
            of(Kind.ENUM),
            of(Kind.DECIMAL),
            of(Kind.DATE),
            temporal(Kind.TIME, TimeUnit.MILLISECOND, true),
            temporal(Kind.TIME, TimeUnit.MICROSECOND, true),
            temporal(Kind.TIMESTAMP, TimeUnit.MILLISECOND, true),
            temporal(Kind.TIMESTAMP, TimeUnit.MICROSECOND, true),
            integer(Types.uint8()),
            integer(Types.uint16()),
            integer(Types.uint32()),
            integer(Types.uint64()),
            integer(Types.int8()),
            integer(Types.int16()),
            integer(Types.int32()),
            integer(Types.int64()),
            of(Kind.JSON),
            of(Kind.BSON),
            of(Kind.INTERVAL));

    /// The last stands for all that came later.
    public enum Kind {
        NONE,
        STRING,
        MAP,
        LIST,
        ENUM,
        DECIMAL,
        DATE,
        TIME,
        TIMESTAMP,
        INTERVAL,
        INTEGER,
        NULL,
        JSON,
        BSON,
        UUID,
        FLOAT16,
        VARIANT,
        GEOMETRY,
        GEOGRAPHY,
        UNKNOWN
    }

    public static Annotation of(Kind kind) {
        return new Annotation(kind, new Struct());
    }

    public static Annotation integer(IntType type) {
        return new Annotation(
                Kind.INTEGER, new Struct().with(1, (byte) type.bits()).with(2, type.signed()));
    }

    public static Annotation decimal(int precision, int scale) {
        return new Annotation(Kind.DECIMAL, new Struct().with(1, scale).with(2, precision));
    }

    /// Seconds are stored as milliseconds.
    public static Annotation temporal(Kind kind, TimeUnit unit, boolean utc) {
        return new Annotation(
                kind, new Struct().with(1, utc).with(2, Struct.choosing(Math.max(0, UNITS.indexOf(unit)) + 1)));
    }

    /// Geometry, or geography if it has edges.
    ///
    /// @param edges the number of the way in which edges curve, or null if they are straight
    public static Annotation spatial(@Nullable String crs, @Nullable Integer edges) {
        return new Annotation(
                edges == null ? Kind.GEOMETRY : Kind.GEOGRAPHY,
                new Struct().with(1, crs).with(2, edges));
    }

    public IntType integer() {
        return new IntType(details.count(1), details.flag(2, true));
    }

    public int scale() {
        return details.count(1);
    }

    public int precision() {
        return details.count(2);
    }

    public boolean isUtc() {
        return details.flag(1, false);
    }

    public TimeUnit unit() {
        return Codes.find(UNITS.toArray(TimeUnit[]::new), details.struct(2).choice() - 1L, "unit of time");
    }

    /// Empty for the default.
    public String crs() {
        return details.text(1);
    }

    public int edges() {
        return (int) details.number(2, 0);
    }

    static Annotation read(Struct element) {
        Struct logical = element.structOrEmpty(10);
        int choice = logical.choice();
        if (choice > 0 && choice < Codes.of(Kind.UNKNOWN)) {
            Annotation given = new Annotation(Kind.values()[choice], logical.struct(choice));
            boolean hasUnit = given.kind == Kind.TIME || given.kind == Kind.TIMESTAMP;
            return hasUnit && given.details.struct(2).choice() > UNITS.size() ? of(Kind.UNKNOWN) : given;
        }
        long converted = element.number(6, -1);
        if (converted < 0 || converted >= CONVERTED.size()) {
            return element.has(10) ? of(Kind.UNKNOWN) : NONE;
        }
        Annotation meaning = CONVERTED.get((int) converted);
        return meaning.kind == Kind.DECIMAL ? decimal(element.count(8), (int) element.number(7, 0)) : meaning;
    }

    /// Adds itself to a schema element, in the older form too.
    Struct addTo(Struct element) {
        if (kind == Kind.DECIMAL) {
            element.with(7, scale()).with(8, precision());
        }
        IntStream.range(0, CONVERTED.size())
                .filter(number -> isLike(CONVERTED.get(number)))
                .findFirst()
                .ifPresent(number -> element.with(6, number));
        return kind == Kind.NONE ? element : element.with(10, new Struct().with(Codes.of(kind), details));
    }

    private boolean isLike(Annotation converted) {
        return kind == converted.kind
                && switch (kind) {
                    case INTEGER -> integer().equals(converted.integer());
                    case TIME, TIMESTAMP -> unit() == converted.unit();
                    default -> true;
                };
    }
}
