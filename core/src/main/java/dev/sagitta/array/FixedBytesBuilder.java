package dev.sagitta.array;

import dev.sagitta.core.internal.data.WideIntegers;
import dev.sagitta.core.internal.values.JavaValues;
import dev.sagitta.core.internal.values.Numbers;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.FixedSizeBinaryType;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.TimeUnit;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Period;

/// Builds decimals, intervals and fixed-size binaries, none of which is one Java primitive.
final class FixedBytesBuilder extends FixedWidthBuilder<Array> {
    FixedBytesBuilder(DataType type) {
        super(type);
    }

    @Override
    void write(Object value) {
        byte[] bytes = switch (type) {
            case DecimalType decimal
            when value instanceof Number number -> WideIntegers.toBytes(Numbers.toUnscaled(number, decimal), width);
            case IntervalType unit when value instanceof Interval interval -> bytesOf(interval, unit);
            case IntervalType unit when value instanceof Period period -> bytesOf(Interval.of(period), unit);
            case FixedSizeBinaryType _ -> JavaValues.toBytes(value, type);
            default -> throw JavaValues.wrongClass(value, type);
        };
        if (bytes.length != width) {
            throw JavaValues.doesNotFit("a value of " + bytes.length + " bytes", type);
        }
        values.append(bytes);
    }

    private byte[] bytesOf(Interval value, IntervalType interval) {
        int millis = (int) (value.nanos() / TimeUnit.MILLISECOND.nanos());
        ByteBuffer bytes = ByteBuffer.allocate(width).order(ByteOrder.nativeOrder());
        boolean fits = switch (interval.unit()) {
            case YEAR_MONTH -> {
                bytes.putInt(value.months());
                yield value.days() == 0 && value.nanos() == 0;
            }
            case DAY_TIME -> {
                bytes.putInt(value.days()).putInt(millis);
                yield value.months() == 0 && millis * TimeUnit.MILLISECOND.nanos() == value.nanos();
            }
            case MONTH_DAY_NANO -> {
                bytes.putInt(value.months()).putInt(value.days()).putLong(value.nanos());
                yield true;
            }
        };
        if (!fits) {
            throw JavaValues.doesNotFit(value, type);
        }
        return bytes.array();
    }
}
