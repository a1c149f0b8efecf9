package dev.sagitta.compute.internal.sort;

import java.util.Arrays;

/// The places in an order that must hold the right rows. Any other place gets a row between the wanted ones around it.
@FunctionalInterface
public interface Wanted {
    Wanted ALL = (_, _) -> true;

    /// Whether any place from `from` up to `to` is wanted.
    boolean overlaps(long from, long to);

    static Wanted first(long count) {
        return (from, _) -> from < count;
    }

    static Wanted at(long... places) {
        long[] sorted = places.clone();
        Arrays.sort(sorted);
        return (from, to) -> {
            int found = Arrays.binarySearch(sorted, from);
            return found >= 0 || (~found < sorted.length && sorted[~found] < to);
        };
    }
}
