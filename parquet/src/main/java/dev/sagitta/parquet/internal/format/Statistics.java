package dev.sagitta.parquet.internal.format;

import dev.sagitta.parquet.internal.thrift.Struct;
import org.jspecify.annotations.Nullable;

/// What is known of the values in a page or column chunk. A bound is a plain value without its length.
///
/// @param nulls negative if it is not known, as is `nans`
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
public record Statistics(byte @Nullable [] min, byte @Nullable [] max, long nulls, long nans) {
    public static final long UNKNOWN = -1;

    public boolean hasBounds() {
        return min != null && max != null;
    }

    public Statistics withoutBounds() {
        return new Statistics(null, null, nulls, nans);
    }

    /// `signed` asks for the older bounds, which were always found by comparing signed numbers or bytes.
    static Statistics read(Struct stored, boolean signed) {
        return new Statistics(
                stored.bytes(signed ? 2 : 6),
                stored.bytes(signed ? 1 : 5),
                stored.number(3, UNKNOWN),
                stored.number(9, UNKNOWN));
    }

    /// `exact` says whether the bounds are sure to be values themselves.
    Struct toThrift(boolean exact) {
        Boolean known = hasBounds() ? exact : null;
        return new Struct()
                .with(3, nulls)
                .with(5, max)
                .with(6, min)
                .with(7, known)
                .with(8, known)
                .with(9, nans < 0 ? null : nans);
    }
}
