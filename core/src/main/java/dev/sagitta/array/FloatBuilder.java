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
    private static final double FIRST_INEXACT_DOUBLE = 0x1p53;

    FloatBuilder(FloatType type) {
        super(type);
    }

    public FloatBuilder<A> append(double value) {
        long bits = Floats.toBits(value, width);
        if (overflows(value, bits)) {
            throw JavaValues.doesNotFit(value, type).at("row " + length);
        }
        values.append(bits, width);
        length++;
        return this;
    }

    /// A whole number must be exact, which Java's own widening to `double` would not check.
    public FloatBuilder<A> append(long value) {
        if (width == Double.BYTES && Math.abs((double) value) < FIRST_INEXACT_DOUBLE) {
            return append((double) value);
        }
        append((Object) value);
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
        long bits = Floats.toBits(number.doubleValue(), width);
        if (overflows(number.doubleValue(), bits) || !Numbers.isKeptBy(number, Floats.fromBits(bits, width))) {
            throw JavaValues.doesNotFit(value, type);
        }
        values.append(bits, width);
    }

    private boolean overflows(double value, long bits) {
        return width < Double.BYTES && Double.isFinite(value) && Double.isInfinite(Floats.fromBits(bits, width));
    }
}
