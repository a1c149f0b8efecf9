package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.loop.Lane;

/// The least and greatest of some keys: numbers of any lane, mapped to signed integers in the same order.
public record KeyRange(long least, long greatest) {
    public static final KeyRange EMPTY = new KeyRange(Long.MAX_VALUE, Long.MIN_VALUE);

    /// The key of a value's bits, extended by their sign. It also turns a key back into those bits.
    public static long key(long bits, Lane lane) {
        if (lane.isFloat()) {
            return bits ^ (bits >> (Long.SIZE - 1) & greatestKey(lane));
        }
        return lane.isUnsigned() ? bits ^ ~greatestKey(lane) : bits;
    }

    static long greatestKey(Lane lane) {
        return ~(-1L << (lane.bits() - 1));
    }

    /// The bits of infinity in a lane of floats. Without their sign, only the bits of a NaN are greater.
    static long infinity(Lane lane) {
        return lane.isFloat() ? Floats.toBits(Double.POSITIVE_INFINITY, lane.width()) : 0;
    }

    public boolean isEmpty() {
        return least > greatest;
    }

    KeyRange union(KeyRange other) {
        return new KeyRange(Math.min(least, other.least), Math.max(greatest, other.greatest));
    }
}
