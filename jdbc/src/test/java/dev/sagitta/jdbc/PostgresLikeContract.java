package dev.sagitta.jdbc;

import static dev.sagitta.type.TimeUnit.MICROSECOND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Interval;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;

/// The types that PostgreSQL and DuckDB share.
abstract class PostgresLikeContract extends DatabaseContract {
    static final DataType INSTANT = Types.timestamp(MICROSECOND, "UTC");

    @Override
    String numbers(long rows) {
        return "SELECT n::bigint AS n FROM generate_series(1, " + rows + ") AS s(n)";
    }

    @Override
    String arrayOf(String element) {
        return element + "[]";
    }

    @Test
    void instantsAndMicrosecondsCross() {
        Instant instant = Instant.parse("2024-11-03T04:00:00.000001Z");
        crosses("TIME", "'02:30:00.123456'", Types.time(MICROSECOND), SKIPPED.toLocalTime());
        crosses("TIMESTAMPTZ", "'2024-11-03 06:00:00.000001+02'", INSTANT, instant);
        crosses("TIMESTAMPTZ", "'1500-01-01 00:00:00+00'", INSTANT, Instant.parse("1500-01-01T00:00:00Z"));
        crosses(
                "TIMESTAMPTZ[]",
                "ARRAY[TIMESTAMPTZ '2024-11-03 06:00:00.000001+02']",
                Types.list(INSTANT),
                List.of(instant));
    }

    @Test
    void infiniteDatesAreTheGreatestCounts() {
        for (int sign : new int[] {1, -1}) {
            String literal = sign > 0 ? "'infinity'" : "'-infinity'";
            crosses("DATE", literal, Types.date32(), sign * Integer.MAX_VALUE);
            assertThat(values("SELECT count(*) FROM t WHERE v = " + literal)).containsExactly(2L);
            crosses("TIMESTAMP", literal, Types.timestamp(MICROSECOND), sign * Long.MAX_VALUE);
            crosses("TIMESTAMPTZ", literal, INSTANT, sign * Long.MAX_VALUE);
            crosses(
                    "DATE[]",
                    "ARRAY[DATE " + literal + "]",
                    Types.list(Types.date32()),
                    List.of(sign * Integer.MAX_VALUE));
        }
    }

    @Test
    void yearsBeforeOneCross() {
        LocalDate ides = LocalDate.of(-43, 3, 15);
        String date = "DATE '1970-01-01' - " + -ides.toEpochDay();
        crosses("DATE", date, Types.date32(), ides);
        crosses(
                "TIMESTAMP[]",
                "ARRAY[(" + date + ")::timestamp]",
                Types.list(Types.timestamp(MICROSECOND)),
                List.of(ides.atStartOfDay()));
    }

    @Test
    void intervalsKeepTheirThreeParts() {
        crosses(
                "INTERVAL",
                "'14 months -3 days 100:00:01.000001'",
                INTERVAL,
                new Interval(14, -3, 360_001_000_001_000L));
        crosses("INTERVAL", "'-13 months 1 day -00:00:00.5'", INTERVAL, new Interval(-13, 1, -500_000_000));
        crosses("INTERVAL[]", "ARRAY[INTERVAL '0 days']", Types.list(INTERVAL), List.of(new Interval(0, 0, 0)));
        refuses("INTERVAL", INTERVAL, new Interval(0, 0, 1));
    }

    @Test
    void bytesAndJsonCross() {
        crosses("BYTEA", "'\\x00'::bytea || '\\xFF'::bytea", Types.binary(), new byte[] {0, -1});
        crosses("BYTEA[]", "ARRAY['\\x00'::bytea || '\\xFF'::bytea]", Types.list(Types.binary()), List.of(new byte[] {
            0, -1
        }));
        crosses("BYTEA", "''", Types.binary(), new byte[0]);
        crosses("JSON", "'{\"a\":  [1.10]}'", Types.json(), "{\"a\":  [1.10]}");
    }

    @Test
    void aListIsOneParameter() {
        assertThat(values(numbers(5) + " WHERE n = ANY(?::bigint[]) ORDER BY 1", List.of(2, 4)))
                .containsExactly(2L, 4L);
    }

    @Test
    void aQueryThatWritesIsCommitted() {
        create("INTEGER");
        assertThat(values("INSERT INTO t VALUES (7) RETURNING v")).containsExactly(7);
        assertThat(values("SELECT v FROM t")).containsExactly(7);
    }
}
