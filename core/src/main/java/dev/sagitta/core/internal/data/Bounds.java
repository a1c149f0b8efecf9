package dev.sagitta.core.internal.data;

import dev.sagitta.core.ArgumentException;
import java.util.List;
import java.util.Objects;

/// Checks the rows that users ask for.
public final class Bounds {
    private Bounds() {}

    public static void checkRow(long row, long length) {
        // The JIT lifts this check out of a loop more reliably than two comparisons.
        try {
            Objects.checkIndex(row, length);
        } catch (IndexOutOfBoundsException _) {
            throw outOfRange(row, length);
        }
    }

    /// The length of a slice, which stops at the end if it would run past it.
    public static long sliceLength(long from, long count, long length) {
        if (from < 0 || count < 0 || from > length) {
            throw new ArgumentException("cannot slice " + count + " rows from row " + from + " of " + length);
        }
        return Math.min(count, length - from);
    }

    /// A length that a Java array or list can have.
    public static int javaLength(long length) {
        if (length > Integer.MAX_VALUE - 8) {
            throw new ArgumentException(length + " values are too many for one Java array or list; slice first");
        }
        return (int) length;
    }

    public static <T> T checkIndex(List<T> items, int index, String noun) {
        if (index < 0 || index >= items.size()) {
            throw new ArgumentException("there is no " + noun + " " + index + " among " + items.size());
        }
        return items.get(index);
    }

    private static ArgumentException outOfRange(long row, long length) {
        return new ArgumentException("there is no row " + row + " among " + length);
    }
}
