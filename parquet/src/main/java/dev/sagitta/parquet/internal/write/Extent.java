package dev.sagitta.parquet.internal.write;

import dev.sagitta.compute.internal.function.Registry;
import dev.sagitta.core.internal.check.Utf8;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.internal.format.Physical;
import dev.sagitta.parquet.internal.format.Statistics;
import dev.sagitta.parquet.internal.schema.Conversions;
import dev.sagitta.parquet.internal.schema.Leaf;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.StringType;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The least and greatest of some values, and how many are missing or NaN.
///
/// @param bounds the two values, or none if there are only NaNs or the leaf has no order
record Extent(ArrayData bounds, long nulls, long nans) {
    /// A longer bound of a byte array is replaced by one of about this length.
    private static final int LONGEST_BOUND = 64;

    /// `values` need have each only once, unless they are floats.
    static Extent of(ArrayData values, Leaf leaf, long nulls, Scope scope) {
        try (Scope scratch = Scope.open()) {
            long nans = leaf.stored() instanceof FloatType ? nans(values, scratch) : Statistics.UNKNOWN;
            if (values.length() == Math.max(0, nans) || !leaf.isOrdered()) {
                return new Extent(ArrayData.empty(values.type()), nulls, nans);
            }
            ArrayData pair = call("min_max", values, scratch);
            return new Extent(
                    scope.hold(Gather.concatenate(values.type(), List.of(pair.field(0), pair.field(1)), scratch)),
                    nulls,
                    nans);
        }
    }

    static Extent of(List<Extent> parts, Leaf leaf, Scope scope) {
        if (parts.size() == 1) {
            return parts.getFirst();
        }
        List<ArrayData> bounds = parts.stream()
                .map(Extent::bounds)
                .filter(pair -> pair.length() > 0)
                .toList();
        ArrayData all = bounds.isEmpty()
                ? parts.getFirst().bounds
                : Gather.concatenate(bounds.getFirst().type(), bounds, scope);
        long nans = parts.stream().mapToLong(Extent::nans).sum();
        return new Extent(
                of(all, leaf, 0, scope).bounds,
                parts.stream().mapToLong(Extent::nulls).sum(),
                Math.max(Statistics.UNKNOWN, nans));
    }

    /// Whether [#statistics] has the bounds as they are.
    boolean isExact(Leaf leaf) {
        return bounds.length() == 0
                || leaf.width() != Leaf.VARYING
                || Math.max(bounds.bytes(0).size(), bounds.bytes(1).size()) <= LONGEST_BOUND;
    }

    Statistics statistics(Leaf leaf) {
        return bounds.length() == 0
                ? new Statistics(null, null, nulls, nans)
                : new Statistics(bound(leaf, false), bound(leaf, true), nulls, nans);
    }

    private byte @Nullable [] bound(Leaf leaf, boolean upper) {
        int row = upper ? 1 : 0;
        if (leaf.physical() == Physical.BOOLEAN) {
            return new byte[] {(byte) bounds.bits().bit(row)};
        }
        try (Scope scratch = Scope.open()) {
            Buffer stored = Conversions.toPhysical(bounds, leaf, scratch).bytes(row);
            if (leaf.width() == Leaf.VARYING && stored.size() > LONGEST_BOUND) {
                return shortened(stored, leaf.stored().storage() instanceof StringType, upper);
            }
            byte[] bytes = stored.toBytes();
            if (bounds.type() instanceof FloatType && Floats.read(stored, 0, bytes.length) == 0) {
                bytes[bytes.length - 1] = upper ? 0 : Byte.MIN_VALUE;
            }
            return bytes;
        }
    }

    /// A prefix, whose last character or byte is raised for an upper bound. Null if none can be.
    private static byte @Nullable [] shortened(Buffer value, boolean isText, boolean upper) {
        int size = LONGEST_BOUND;
        while (isText && !Utf8.isBoundary(value, size)) {
            size--;
        }
        byte[] prefix = value.slice(0, size).toBytes();
        if (!upper) {
            return prefix;
        }
        Charset units = isText ? StandardCharsets.UTF_8 : StandardCharsets.ISO_8859_1;
        int[] points = new String(prefix, units).codePoints().toArray();
        for (int last = points.length - 1; last >= 0; last--) {
            if (points[last] != (isText ? Character.MAX_CODE_POINT : 0xFF)) {
                points[last] =
                        points[last] + 1 == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : points[last] + 1;
                return new String(points, 0, last + 1).getBytes(units);
            }
        }
        return null;
    }

    private static long nans(ArrayData values, Scope scope) {
        return values.length() == 0 ? 0 : call("is_nan", values, scope).bits().count(0, values.length());
    }

    private static ArrayData call(String function, ArrayData values, Scope scope) {
        return Registry.find(function).run(List.of(Chunks.of(values)), scope).combine(scope);
    }
}
