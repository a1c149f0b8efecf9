package dev.sagitta.compute.internal.notation;

import dev.sagitta.compute.internal.time.Divisor;
import dev.sagitta.compute.internal.time.Zone;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.text.FloatNotation;
import dev.sagitta.core.internal.text.NumberFormats;
import dev.sagitta.core.internal.text.TemporalFormats;
import dev.sagitta.core.internal.text.Text;
import dev.sagitta.core.internal.text.ValueFormat;
import dev.sagitta.core.internal.values.Civil;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimestampType;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Values as the text that casts give and the [Parser]s read back.
public final class Formats {
    private Formats() {}

    /// What makes the format of each array of this type, or null if it has none. A duration is its count.
    public static @Nullable Function<ArrayData, ValueFormat> of(DataType type) {
        return switch (type) {
            case BooleanType _ -> Formats::booleans;
            case IntType integer -> data -> NumberFormats.integers(data, integer.signed());
            case DurationType _ -> data -> NumberFormats.integers(data, true);
            case FloatType _ -> data -> NumberFormats.floats(data, FloatNotation.ARROW);
            case DecimalType decimal -> data -> NumberFormats.decimals(data, decimal);
            case DateType date -> data -> dates(data.rows(0), date);
            case TimeType time -> data -> times(data.rows(0), time);
            case TimestampType timestamp -> {
                Zone zone = Zone.of(timestamp);
                yield data -> timestamps(data.rows(0), timestamp, zone, ' ', false);
            }
            default -> null;
        };
    }

    /// As [#of], for files that other programs read. A whole float keeps its point, an offset is as in RFC 3339, and
    /// `beforeTime` stands between the date and the time of a timestamp.
    public static @Nullable Function<ArrayData, ValueFormat> forFiles(DataType type, char beforeTime) {
        return switch (type) {
            case FloatType _ -> data -> NumberFormats.floats(data, FloatNotation.READABLE);
            case TimestampType timestamp -> {
                Zone zone = zoneOrUtc(timestamp);
                yield data -> timestamps(data.rows(0), timestamp, zone, beforeTime, true);
            }
            default -> of(type);
        };
    }

    public static ValueFormat uuids(ArrayData data) {
        Buffer values = data.rows(0);
        return (row, out) -> {
            UUID uuid = new UUID(
                    Long.reverseBytes(values.getLong(2 * row)), Long.reverseBytes(values.getLong(2 * row + 1)));
            out.append(Ascii.bytes(uuid.toString()));
        };
    }

    /// In a zone that Java does not know, the instant is still right in UTC.
    private static Zone zoneOrUtc(TimestampType type) {
        try {
            return Zone.of(type);
        } catch (SagittaException _) {
            return Zone.UTC;
        }
    }

    /// `+0100`, with the seconds of an offset that has any.
    static void writeOffset(int offset, boolean colons, Text out) {
        int magnitude = Math.abs(offset);
        out.append(offset < 0 ? '-' : '+').appendDigits(magnitude / 3600, 2);
        (colons ? out.append(':') : out).appendDigits(magnitude / 60 % 60, 2);
        if (magnitude % 60 != 0) {
            (colons ? out.append(':') : out).appendDigits(magnitude % 60, 2);
        }
    }

    /// The decimals of a second: all that the unit has, whose number is that of the twos in its power of ten.
    static void writeFraction(long ticks, long perSecond, Text out) {
        if (perSecond > 1) {
            out.append('.').appendDigits(ticks, Long.numberOfTrailingZeros(perSecond));
        }
    }

    private static ValueFormat booleans(ArrayData data) {
        Bitmap bits = data.bits();
        return (row, out) -> {
            long bit = bits.bit(row);
            out.appendWord(BooleanParser.word(bit), 5 - (int) bit);
        };
    }

    private static ValueFormat dates(Buffer values, DateType type) {
        if (type.bits() == Integer.SIZE) {
            return (row, out) -> TemporalFormats.writeDate(values.getInt(row), out);
        }
        return (row, out) ->
                TemporalFormats.writeDate(Civil.floorDiv(values.getLong(row), Civil.SECONDS_PER_DAY * 1000L), out);
    }

    private static ValueFormat times(Buffer values, TimeType type) {
        int width = type.bits() / Byte.SIZE;
        Divisor perSecond = Divisor.of(type.unit().perSecond());
        return (row, out) -> {
            long ticks = values.getSigned(row, width);
            long second = perSecond.floorDiv(ticks);
            if (second < 0 || second >= Civil.SECONDS_PER_DAY) {
                throw new ValueException(ticks + " is not a time of day in " + type);
            }
            TemporalFormats.writeClock((int) second, out);
            writeFraction(ticks - second * perSecond.value(), perSecond.value(), out);
        };
    }

    private static ValueFormat timestamps(Buffer values, TimestampType type, Zone zone, char beforeTime, boolean rfc) {
        Divisor perSecond = Divisor.of(type.unit().perSecond());
        boolean zoned = type.zone() != null;
        boolean utc = "UTC".equals(type.zone());
        return (row, out) -> {
            long ticks = values.getLong(row);
            long second = perSecond.floorDiv(ticks);
            int local = zoned ? zone.offsetAt(second) : 0;
            // RFC 3339 has no seconds in an offset, as zones had before standard time.
            int offset = rfc && local % 60 != 0 ? 0 : local;
            long days = zoned ? Zone.localDay(second, offset) : Civil.floorDiv(second, Civil.SECONDS_PER_DAY);
            TemporalFormats.writeDateAndClock(
                    days, beforeTime, (int) (second + offset - days * Civil.SECONDS_PER_DAY), out);
            writeFraction(ticks - second * perSecond.value(), perSecond.value(), out);
            if (utc) {
                out.append('Z');
            } else if (zoned) {
                writeOffset(offset, rfc, out);
            }
        };
    }
}
