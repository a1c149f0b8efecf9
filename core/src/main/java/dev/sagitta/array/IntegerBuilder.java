package dev.sagitta.array;

import dev.sagitta.core.internal.values.JavaValues;
import dev.sagitta.core.internal.values.Numbers;
import dev.sagitta.core.internal.values.Ticks;
import dev.sagitta.type.DataType;
import dev.sagitta.type.IntType;
import java.lang.foreign.MemorySegment;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/// Builds integers, or the stored counts of dates, times, timestamps and durations, without boxing.
///
/// ```java
/// IntegerBuilder<Int64Array> ids = Int64Array.builder();
/// ids.append(7).appendAll(new long[] {8, 9});
/// ```
public final class IntegerBuilder<A extends Array> extends FixedWidthBuilder<A> {
    private final IntType stored;
    private final long least;
    private final long greatest;

    IntegerBuilder(DataType type) {
        super(type);
        stored = type instanceof IntType integer ? integer : new IntType(width * Byte.SIZE, true);
        least = stored.minValue();
        greatest = stored.maxValue();
    }

    public IntegerBuilder<A> append(long value) {
        if (value < least || value > greatest) {
            throw JavaValues.doesNotFit(value, type).at("row " + length);
        }
        values.append(value, width);
        length++;
        return this;
    }

    public IntegerBuilder<A> appendAll(byte[] values) {
        return appendAll(MemorySegment.ofArray(values), Byte.BYTES, values.length, i -> values[(int) i]);
    }

    public IntegerBuilder<A> appendAll(short[] values) {
        return appendAll(MemorySegment.ofArray(values), Short.BYTES, values.length, i -> values[(int) i]);
    }

    public IntegerBuilder<A> appendAll(int[] values) {
        return appendAll(MemorySegment.ofArray(values), Integer.BYTES, values.length, i -> values[(int) i]);
    }

    public IntegerBuilder<A> appendAll(long[] values) {
        return appendAll(MemorySegment.ofArray(values), Long.BYTES, values.length, i -> values[(int) i]);
    }

    private IntegerBuilder<A> appendAll(MemorySegment source, int sourceWidth, int count, LongUnaryOperator valueAt) {
        if (sourceWidth == width && stored.signed()) {
            appendStored(source);
        } else {
            allOrNothing(() -> LongStream.range(0, count).map(valueAt).forEach(this::append));
        }
        return this;
    }

    @Override
    void appendElements(Object javaArray) {
        switch (javaArray) {
            case byte[] bytes -> appendAll(bytes);
            case short[] shorts -> appendAll(shorts);
            case int[] ints -> appendAll(ints);
            case long[] longs -> appendAll(longs);
            default -> super.appendElements(javaArray);
        }
    }

    @Override
    void write(Object value) {
        if (value instanceof Number number) {
            values.append(Numbers.toInteger(number, stored), width);
            return;
        }
        long ticks = Ticks.of(value, type);
        if (ticks < least || ticks > greatest) {
            throw JavaValues.doesNotFit(value, type);
        }
        values.append(ticks, width);
    }
}
