package dev.sagitta.array;

import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.values.JavaValues;
import dev.sagitta.core.internal.values.Numbers;
import dev.sagitta.type.FloatType;
import java.lang.foreign.MemorySegment;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/// Builds floats without boxing. A value is rounded to the nearest of the type's width; one too large is an error.
public final class FloatBuilder<A extends Array> extends FixedWidthBuilder<A> {
    FloatBuilder(FloatType type) {
        super(type);
    }

    public FloatBuilder<A> append(double value) {
        values.append(bitsOf(value), width);
        length++;
        return this;
    }

    public FloatBuilder<A> appendAll(float[] values) {
        return appendAll(MemorySegment.ofArray(values), Float.BYTES, values.length, i -> values[i]);
    }

    public FloatBuilder<A> appendAll(double[] values) {
        return appendAll(MemorySegment.ofArray(values), Double.BYTES, values.length, i -> values[i]);
    }

    private FloatBuilder<A> appendAll(MemorySegment source, int sourceWidth, int count, IntToDoubleFunction valueAt) {
        if (sourceWidth == width) {
            appendStored(source);
        } else {
            allOrNothing(() -> IntStream.range(0, count).mapToDouble(valueAt).forEach(this::append));
        }
        return this;
    }

    @Override
    void appendElements(Object javaArray) {
        switch (javaArray) {
            case float[] floats -> appendAll(floats);
            case double[] doubles -> appendAll(doubles);
            default -> super.appendElements(javaArray);
        }
    }

    @Override
    void write(Object value) {
        if (!(value instanceof Number number)) {
            throw JavaValues.wrongClass(value, type);
        }
        long bits = bitsOf(number.doubleValue());
        if (!Numbers.isKeptBy(number, Floats.fromBits(bits, width))) {
            throw JavaValues.doesNotFit(value, type);
        }
        values.append(bits, width);
    }

    private long bitsOf(double value) {
        long bits = Floats.toBits(value, width);
        if (width < Double.BYTES && Double.isFinite(value) && Double.isInfinite(Floats.fromBits(bits, width))) {
            throw JavaValues.doesNotFit(value, type);
        }
        return bits;
    }
}
