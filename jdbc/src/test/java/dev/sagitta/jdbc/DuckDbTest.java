package dev.sagitta.jdbc;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.core.TypeException;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class DuckDbTest extends PostgresLikeContract {
    @Override
    Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:duckdb:");
    }

    @Test
    void unsignedAndHugeIntegersKeepTheirValues() {
        crosses("UTINYINT", "255", Types.uint8(), 255);
        crosses("USMALLINT", "65535", Types.uint16(), 65535);
        crosses("UINTEGER", "4294967293", Types.uint32(), 4294967293L);
        BigInteger most = BigInteger.TWO.pow(64).subtract(BigInteger.ONE);
        crosses("UBIGINT", most.toString(), Types.uint64(), most);
        crosses("UBIGINT[]", "[" + most + "]", Types.list(Types.uint64()), List.of(most));
        BigInteger huge = BigInteger.TWO.pow(127).subtract(BigInteger.ONE);
        crosses("HUGEINT", huge.toString(), Types.decimal(39, 0), huge);
    }

    @Test
    void itsOwnTypesCross() {
        crosses(
                "TIMESTAMP_NS",
                "'2024-03-10 02:30:00.123456001'",
                Types.timestamp(TimeUnit.NANOSECOND),
                SKIPPED.plusNanos(1));
        crosses(
                "INTEGER[][]",
                "[[1], NULL, []]",
                Types.list(Types.list(Types.int32())),
                Arrays.asList(List.of(1), null, List.of()));
        crosses("JSON[]", "['{}'::json]", Types.list(Types.json()), List.of("{}"));
        crosses("BIT", "'101'", Types.string(), "101");
        crosses("TIME_NS", "'02:30:00.000000001'", Types.time(TimeUnit.NANOSECOND), LocalTime.of(2, 30, 0, 1));
        crosses("ENUM('a(1)', 'b[]')", "'b[]'", Types.string(), "b[]");
    }

    @Test
    void whatTheDriverCannotGiveIsRefusedByName() {
        assertThatThrownBy(() -> query("SELECT [{'a': 1}] AS s"))
                .isInstanceOf(TypeException.class)
                .hasMessageContainingAll("column \"s\"", "STRUCT");
        assertThatThrownBy(() -> query("SELECT [TIMESTAMP_NS '2024-03-10']")).hasMessageContaining("no exact form");
    }
}
