package dev.sagitta.jdbc;

import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import org.jspecify.annotations.Nullable;

/// A database's type: how to get its values, and the Arrow type that holds them all.
///
/// @param scale the digits that it keeps after the point, of a number or of seconds
record SqlType(
        Kind kind, DataType arrow, int scale, @Nullable SqlType element) {
    static final int ANY_SCALE = Integer.MAX_VALUE;

    enum Kind {
        BOOLEAN,
        /// One that fits a `long`.
        INTEGER,
        FLOAT,
        DOUBLE,
        DECIMAL,
        TEXT,
        BYTES,
        UUID,
        DATE,
        TIME,
        ZONED_TIME,
        TIMESTAMP,
        ZONED_TIMESTAMP,
        /// Months, days and time at once.
        INTERVAL,
        YEAR_MONTH,
        DAY_TIME,
        ARRAY,
        /// What a driver gives in no exact form, such as a struct, whose parts JDBC does not describe.
        OPAQUE
    }

    SqlType(Kind kind, DataType arrow) {
        this(kind, arrow, 0, null);
    }

    SqlType(Kind kind, DataType arrow, int scale) {
        this(kind, arrow, scale, null);
    }

    SqlType array() {
        return new SqlType(Kind.ARRAY, Types.list(arrow), 0, this);
    }

    boolean isOpaque() {
        return element == null ? kind == Kind.OPAQUE : element.isOpaque();
    }
}
