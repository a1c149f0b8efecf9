package dev.sagitta.jdbc;

import static java.util.Objects.requireNonNull;

import dev.sagitta.jdbc.SqlType.Kind;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.sql.JDBCType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Works out the types of a result's columns. Arrays name their elements' type and give no code, so names come first.
final class SqlTypes {
    static final int MICROS = 6;
    static final SqlType TEXT = new SqlType(Kind.TEXT, Types.string());

    private static final SqlType BOOLEAN = new SqlType(Kind.BOOLEAN, Types.bool());
    private static final SqlType BYTES = new SqlType(Kind.BYTES, Types.binary());
    private static final SqlType FLOAT = new SqlType(Kind.FLOAT, Types.float32());
    private static final SqlType DOUBLE = new SqlType(Kind.DOUBLE, Types.float64());
    private static final SqlType DATE = new SqlType(Kind.DATE, Types.date32());
    private static final SqlType OPAQUE = new SqlType(Kind.OPAQUE, Types.string());
    /// Text is the one type that holds numbers of any scale.
    private static final SqlType ANY_NUMBER = new SqlType(Kind.DECIMAL, Types.string(), SqlType.ANY_SCALE);

    private static final DataType INTERVAL = Types.interval(IntervalType.Unit.MONTH_DAY_NANO);
    private static final Pattern ARRAY = Pattern.compile("(.+)(?:\\[\\d*]| array(?:\\[\\d+])?)", Pattern.DOTALL);
    private static final Pattern SIZES = Pattern.compile("\\((\\d+)(?:, ?(\\d+))?\\)");
    private static final int NANOS = 9;
    private static final int HUGE_INTEGER_DIGITS = 39;
    /// PostgreSQL stores a scale in 11 bits, whose sign its driver does not extend.
    private static final int UNUSED_SCALE_BITS = Integer.SIZE - 11;

    private SqlTypes() {}

    static List<SqlType> ofColumns(ResultSetMetaData columns, Dialect dialect) throws SQLException {
        List<SqlType> types = new ArrayList<>();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            String name = String.valueOf(columns.getColumnTypeName(column)).toLowerCase(Locale.ROOT);
            int code = columns.getColumnType(column);
            int precision = columns.getPrecision(column);
            int scale = columns.getScale(column);
            types.add(
                    switch (dialect) {
                        case STANDARD -> ofCode(code, name, precision, scale, columns.isSigned(column));
                        case POSTGRESQL -> {
                            boolean array = code == java.sql.Types.ARRAY;
                            String base = array ? name.substring(1) : name;
                            SqlType type =
                                    ofName(base, precision, scale << UNUSED_SCALE_BITS >> UNUSED_SCALE_BITS, dialect);
                            yield array ? type.array() : type;
                        }
                        case DUCKDB -> ofDeclaration(name, MICROS, dialect);
                        case H2 ->
                            code == java.sql.Types.ARRAY
                                    ? ofDeclaration(name, name.startsWith("time ") ? 0 : MICROS, dialect)
                                    : ofName(name, precision, scale, dialect);
                    });
        }
        return types;
    }

    /// A type as SQL writes it, such as `decimal(10,2)[]`. `scale` serves where it gives none.
    private static SqlType ofDeclaration(String text, int scale, Dialect dialect) {
        Matcher array = ARRAY.matcher(text);
        if (array.matches()) {
            String element = requireNonNull(array.group(1));
            // DuckDB's driver gives such elements only in the JVM's zone.
            return element.startsWith("timestamp_")
                    ? OPAQUE
                    : ofDeclaration(element, scale, dialect).array();
        }
        String name = text.replaceAll("(?s)\\(.*\\)", "");
        Matcher sizes = SIZES.matcher(text);
        if (!sizes.find()) {
            return ofName(name, 0, scale, dialect);
        }
        int first = Integer.parseInt(sizes.group(1));
        int second = sizes.group(2) != null ? Integer.parseInt(sizes.group(2)) : name.startsWith("time") ? first : 0;
        return ofName(name, first, second, dialect);
    }

    private static SqlType ofName(String name, int precision, int scale, Dialect dialect) {
        return switch (name) {
            case "bool", "boolean" -> BOOLEAN;
            case "tinyint" -> integer(8, true);
            case "int2", "smallint", "smallserial" -> integer(16, true);
            case "int4", "integer", "serial" -> integer(32, true);
            case "int8", "bigint", "bigserial" -> integer(64, true);
            case "utinyint" -> integer(8, false);
            case "usmallint" -> integer(16, false);
            case "uinteger", "oid" -> integer(32, false);
            case "ubigint" -> integer(64, false);
            case "hugeint", "uhugeint" -> decimal(HUGE_INTEGER_DIGITS, 0);
            case "float4", "real" -> FLOAT;
            case "float" -> dialect == Dialect.DUCKDB ? FLOAT : DOUBLE;
            case "float8", "double", "double precision" -> DOUBLE;
            case "numeric", "decimal" -> decimal(precision, scale);
            case "decfloat" -> ANY_NUMBER;
            case "bytea", "blob", "binary", "binary varying", "binary large object", "java_object" -> BYTES;
            case "uuid" -> new SqlType(Kind.UUID, Types.uuid());
            case "json", "jsonb" -> new SqlType(Kind.TEXT, Types.json());
            case "date" -> DATE;
            case "time" -> time(scale);
            case "timetz", "time with time zone" -> new SqlType(Kind.ZONED_TIME, Types.string(), scale);
            case "time_ns" -> time(NANOS);
            case "timestamp" -> timestamp(scale);
            case "timestamp_s" -> timestamp(0);
            case "timestamp_ms" -> timestamp(3);
            case "timestamp_ns" -> timestamp(NANOS);
            case "timestamptz", "timestamp with time zone" -> zonedTimestamp(scale, dialect);
            case "interval" -> new SqlType(Kind.INTERVAL, INTERVAL, scale < 0 ? MICROS : scale);
            case "interval year", "interval month", "interval year to month" -> new SqlType(Kind.YEAR_MONTH, INTERVAL);
            case "struct", "map", "union", "row", "tuple", "variant" -> dialect == Dialect.POSTGRESQL ? TEXT : OPAQUE;
            default -> name.startsWith("interval ") ? new SqlType(Kind.DAY_TIME, INTERVAL, scale) : TEXT;
        };
    }

    private static SqlType ofCode(int code, String name, int precision, int scale, boolean signed) {
        if (name.equals("uuid") || name.startsWith("json")) {
            return ofName(name, precision, scale, Dialect.STANDARD);
        }
        JDBCType type = Stream.of(JDBCType.values())
                .filter(known -> known.getVendorTypeNumber() == code)
                .findAny()
                .orElse(JDBCType.OTHER);
        return switch (type) {
            case BOOLEAN -> BOOLEAN;
            case BIT -> precision > 1 ? BYTES : BOOLEAN;
            case TINYINT -> integer(8, signed);
            case SMALLINT -> integer(16, signed);
            case INTEGER -> integer(32, signed);
            case BIGINT -> integer(64, signed);
            case REAL -> FLOAT;
            case FLOAT, DOUBLE -> DOUBLE;
            // Oracle marks a floating decimal by a negative scale.
            case NUMERIC, DECIMAL -> scale < 0 ? ANY_NUMBER : decimal(precision, scale);
            case BINARY, VARBINARY, LONGVARBINARY, BLOB -> BYTES;
            case DATE -> DATE;
            case TIME -> time(scale);
            case TIMESTAMP -> timestamp(scale);
            case TIMESTAMP_WITH_TIMEZONE -> zonedTimestamp(scale, Dialect.STANDARD);
            case ARRAY -> TEXT.array();
            case STRUCT, JAVA_OBJECT, REF, REF_CURSOR -> OPAQUE;
            default -> TEXT;
        };
    }

    private static SqlType integer(int bits, boolean signed) {
        return new SqlType(signed || bits < Long.SIZE ? Kind.INTEGER : Kind.DECIMAL, new IntType(bits, signed));
    }

    private static SqlType decimal(int precision, int scale) {
        if (precision <= 0) {
            return ANY_NUMBER;
        }
        boolean fits = precision <= DecimalType.maxPrecision(256);
        return new SqlType(Kind.DECIMAL, fits ? Types.decimal(precision, scale) : Types.string(), scale);
    }

    private static SqlType time(int scale) {
        return new SqlType(Kind.TIME, Types.time(unit(scale)), scale);
    }

    private static SqlType timestamp(int scale) {
        return new SqlType(Kind.TIMESTAMP, Types.timestamp(unit(scale)), scale);
    }

    private static SqlType zonedTimestamp(int scale, Dialect dialect) {
        TimeUnit unit = unit(scale);
        DataType type = dialect.isLikePostgres() ? Types.timestamp(unit, "UTC") : Types.timestampWithOffset(unit);
        return new SqlType(Kind.ZONED_TIMESTAMP, type, scale);
    }

    private static TimeUnit unit(int scale) {
        return scale > MICROS ? TimeUnit.NANOSECOND : TimeUnit.MICROSECOND;
    }
}
