package dev.sagitta.compute.internal.notation;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.Types;
import org.jspecify.annotations.Nullable;

/// Reads one type's values from bytes, and never throws for what they hold. Several threads may share one.
public interface Parser {
    enum Outcome {
        PARSED,
        MALFORMED,
        OUT_OF_RANGE,
        /// It has decimals that the type would drop.
        TOO_PRECISE,
        NO_SUCH_TIME,
        HAS_OFFSET,
        LACKS_OFFSET
    }

    /// Reads the bytes from `from` up to `to` into the value at `row` of `out`, which after a failure may be anything.
    ///
    /// It may look at other bytes of `text`, so it is quickest with a range of a larger buffer.
    Outcome parse(Buffer text, long from, long to, Buffer out, long row);

    /// What text it takes, for a message: "a whole number".
    String wanted();

    /// Whether it reads plain digits, a minus and a point as its type's number, so that vectors may read those instead.
    default boolean readsNumerals() {
        return false;
    }

    /// As [#parse], without the white space at either end.
    default Outcome parseTrimmed(Buffer text, long from, long to, Buffer out, long row) {
        long start = Ascii.skipSpace(text, from, to);
        return parse(text, start, Ascii.trimEnd(text, start, to), out, row);
    }

    /// The words that follow the text in a message.
    default String explain(Outcome outcome, DataType type) {
        return switch (outcome) {
            case PARSED, MALFORMED -> "is not " + wanted();
            case OUT_OF_RANGE -> "is out of range for " + type;
            case TOO_PRECISE -> "has more decimals than " + type + " keeps";
            case NO_SUCH_TIME -> "is a date or time that does not exist";
            case HAS_OFFSET -> "has an offset from UTC, so it needs a timestamp with a zone, not " + type;
            case LACKS_OFFSET ->
                "has no offset from UTC; cast it to a timestamp without a zone, and then use assume_timezone";
        };
    }

    /// The parser of a type, or null if it has none. Booleans come as bytes, and durations are their counts.
    ///
    /// @param exact whether to refuse decimals that the type would drop, and floats that would become infinite
    static @Nullable Parser of(DataType type, boolean exact) {
        return switch (type) {
            case BooleanType _ -> new BooleanParser();
            case IntType integer -> new IntegerParser(integer);
            case DurationType _ -> new IntegerParser(Types.int64());
            case FloatType real -> new FloatParser(real.bits() / Byte.SIZE, exact);
            case DecimalType decimal -> new DecimalParser(decimal, exact);
            case DateType date -> new DateParser(date);
            case TimeType time -> new TimeParser(time.unit().perSecond(), time.bits() / Byte.SIZE, exact);
            case TimestampType timestamp ->
                new TimestampParser(timestamp.unit().perSecond(), timestamp.zone() != null, exact);
            default -> null;
        };
    }
}
