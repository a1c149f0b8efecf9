package dev.sagitta.compute;

import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.NullType;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/// The order of Java's own values, as the oracle for comparisons and extremes.
final class NaiveOrder {
    private NaiveOrder() {}

    static List<DataType> types() {
        return RandomData.flatTypes().stream()
                .filter(type -> !(type instanceof IntervalType || type instanceof NullType))
                .toList();
    }

    static boolean isNaN(Object value) {
        return (value instanceof Double || value instanceof Float) && Double.isNaN(((Number) value).doubleValue());
    }

    @SuppressWarnings("unchecked")
    static int compare(Object left, Object right) {
        return switch (left) {
            case Number number
            when Double.isInfinite(number.doubleValue()) || Double.isInfinite(((Number) right).doubleValue()) ->
                Double.compare(number.doubleValue(), ((Number) right).doubleValue());
            case Number _ -> Replay.exact(left).compareTo(Replay.exact(right));
            case String text ->
                compare(text.getBytes(StandardCharsets.UTF_8), ((String) right).getBytes(StandardCharsets.UTF_8));
            case byte[] bytes -> Arrays.compareUnsigned(bytes, (byte[]) right);
            default -> ((Comparable<Object>) left).compareTo(right);
        };
    }
}
