package dev.sagitta.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Interval;
import dev.sagitta.array.UInt32Array;
import dev.sagitta.table.Table;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import org.junit.jupiter.api.Test;

class H2Test extends DatabaseContract {
    @Override
    Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:h2:mem:");
    }

    @Override
    String numbers(long rows) {
        return "SELECT x n FROM SYSTEM_RANGE(1, " + rows + ")";
    }

    @Override
    String arrayOf(String element) {
        return element + " ARRAY";
    }

    @Test
    void standardTypesCross() {
        crosses("VARBINARY", "X'00FF'", Types.binary(), new byte[] {0, -1});
        crosses("CLOB", "'long'", Types.string(), "long");
        crosses("DECFLOAT", "1E-40", Types.string(), "0." + "0".repeat(39) + "1");
        crosses("JSON", "JSON '{\"a\":1}'", Types.json(), "{\"a\":1}");
        crosses("INTERVAL YEAR TO MONTH", "INTERVAL '-1-2' YEAR TO MONTH", INTERVAL, new Interval(-14, 0, 0));
        crosses(
                "INTERVAL DAY TO SECOND",
                "INTERVAL '1 0:0:1.5' DAY TO SECOND",
                INTERVAL,
                new Interval(0, 1, 1_500_000_000));
        crosses(
                "TIMESTAMP(9) WITH TIME ZONE",
                "'2024-03-10 02:30:00.123456001+05:45'",
                Types.timestampWithOffset(TimeUnit.NANOSECOND),
                OffsetDateTime.parse("2024-03-10T02:30:00.123456001+05:45"));
    }

    /// As MySQL's driver describes `INT UNSIGNED`: by the code of a signed integer, and a flag.
    @Test
    void anUnsignedColumnOfAnyDriverKeepsItsValue() throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT 4294967293 u")) {
            ResultSetMetaData unsigned =
                    Lender.proxy(ResultSetMetaData.class, (_, method, arguments) -> switch (method.getName()) {
                        case "getColumnType" -> java.sql.Types.INTEGER;
                        case "isSigned" -> false;
                        default -> method.invoke(rows.getMetaData(), arguments);
                    });
            ResultSet other = Lender.proxy(ResultSet.class, (_, method, arguments) -> switch (method.getName()) {
                case "getStatement" -> null;
                case "getMetaData" -> unsigned;
                default -> method.invoke(rows, arguments);
            });
            assertThat(Jdbc.read(other).toTable()).isEqualTo(Table.of("U", UInt32Array.of(4294967293L)));
        }
    }
}
